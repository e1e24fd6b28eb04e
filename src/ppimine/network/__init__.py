"""A store's statements as a network: finding proteins, weighing edges, gathering evidence."""
