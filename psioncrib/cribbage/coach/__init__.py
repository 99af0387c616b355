"""The coach: it ranks the moves, and takes its reasons from the search that ranked them."""
