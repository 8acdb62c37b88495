"""Cost: what each form of the SVM stores and computes."""
