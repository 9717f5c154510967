"""What generate.py writes from the schema, for each language."""
