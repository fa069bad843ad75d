"""Reading and writing the file formats of annotated text."""
