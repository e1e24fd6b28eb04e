"""What the explorer and the HTML report show alike."""
