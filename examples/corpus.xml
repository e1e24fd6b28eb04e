<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written and model-labelled. It shows the format, and is too small to learn from. -->
<corpus source="example">
  <document id="d1">
    <sentence text="KEAP1 binds NRF2 through its Kelch domain.">
      <entity id="e0" charOffset="0-5" text="KEAP1"/>
      <entity id="e1" charOffset="12-16" text="NRF2"/>
      <interaction e1="e0" e2="e1"/>
    </sentence>
    <sentence text="Levels of HMOX1 and NQO1 rose within hours.">
      <entity id="e0" charOffset="10-15" text="HMOX1"/>
      <entity id="e1" charOffset="20-24" text="NQO1"/>
    </sentence>
  </document>
  <document id="d2">
    <sentence text="GRB2 interacts with SOS1, but not with ABL1.">
      <entity id="e0" charOffset="0-4" text="GRB2"/>
      <entity id="e1" charOffset="20-24" text="SOS1"/>
      <entity id="e2" charOffset="39-43" text="ABL1"/>
      <interaction e1="e0" e2="e1"/>
    </sentence>
    <sentence text="Cells were stained for EGFR and ERBB2.">
      <entity id="e0" charOffset="23-27" text="EGFR"/>
      <entity id="e1" charOffset="32-37" text="ERBB2"/>
    </sentence>
  </document>
  <document id="d3">
    <sentence text="The association of CDK4 with CCND1 needs no phosphate.">
      <entity id="e0" charOffset="19-23" text="CDK4"/>
      <entity id="e1" charOffset="29-34" text="CCND1"/>
      <interaction e1="e0" e2="e1"/>
    </sentence>
    <sentence text="Tumours lacked RB1 or PTEN.">
      <entity id="e0" charOffset="15-18" text="RB1"/>
      <entity id="e1" charOffset="22-26" text="PTEN"/>
    </sentence>
  </document>
  <document id="d4">
    <sentence text="Unlike MCL1, BCL2 bound BAD tightly.">
      <entity id="e0" charOffset="7-11" text="MCL1"/>
      <entity id="e1" charOffset="13-17" text="BCL2"/>
      <entity id="e2" charOffset="24-27" text="BAD"/>
      <interaction e1="e1" e2="e2"/>
    </sentence>
    <sentence text="We measured BAX and BAK1 in each sample.">
      <entity id="e0" charOffset="12-15" text="BAX"/>
      <entity id="e1" charOffset="20-24" text="BAK1"/>
    </sentence>
  </document>
  <document id="d5">
    <sentence text="BRCA1 forms a complex with BARD1.">
      <entity id="e0" charOffset="0-5" text="BRCA1"/>
      <entity id="e1" charOffset="27-32" text="BARD1"/>
      <interaction e1="e0" e2="e1"/>
    </sentence>
    <sentence text="Mutations in PALB2 and ATM were rare.">
      <entity id="e0" charOffset="13-18" text="PALB2"/>
      <entity id="e1" charOffset="23-26" text="ATM"/>
    </sentence>
  </document>
  <document id="d6">
    <sentence text="MDM2 binds both TP53 and MDM4.">
      <entity id="e0" charOffset="0-4" text="MDM2"/>
      <entity id="e1" charOffset="16-20" text="TP53"/>
      <entity id="e2" charOffset="25-29" text="MDM4"/>
      <interaction e1="e0" e2="e1"/>
      <interaction e1="e0" e2="e2"/>
    </sentence>
    <sentence text="Neither CDKN1A nor GADD45A was detected.">
      <entity id="e0" charOffset="8-14" text="CDKN1A"/>
      <entity id="e1" charOffset="19-26" text="GADD45A"/>
    </sentence>
  </document>
</corpus>
