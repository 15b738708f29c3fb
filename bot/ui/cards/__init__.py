"""Cards: messages that wait for someone, with the buttons that settle them."""
