//! Builds the static site: playground, book and figures.
