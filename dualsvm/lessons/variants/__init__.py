"""Other primals: one change to the SVM, the steps to its dual, and both problems solved."""
