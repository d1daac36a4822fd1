"""Solutions, and the searches that find them."""
