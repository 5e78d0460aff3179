"""The block structure of a page: markdown-it-py's CommonMark, with some rules of ours."""
