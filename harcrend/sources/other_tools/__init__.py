"""The settings of the tools that a book may have been written for."""
