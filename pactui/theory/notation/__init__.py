"""Reading and writing what people type: numbers, formulas, coordinates and tables."""
