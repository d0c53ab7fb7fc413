"""Teams over tables: answering them, fitting to them, and being measured on them."""
