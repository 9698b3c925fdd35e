//! The playground: the dialogue compiler in the browser.
