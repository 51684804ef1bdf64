"""What the reader knows about words. Everything here is data, in base forms and lower case."""
