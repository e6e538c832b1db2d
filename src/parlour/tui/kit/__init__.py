"""What screens are made of: a page, a form, a list, a dialog, and the text fields in them."""
