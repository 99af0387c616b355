"""Binary layouts of Series 3 files, and the frozen records read from them."""
