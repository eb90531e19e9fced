"""What runs in a child process, and the orders that the server sends there."""
