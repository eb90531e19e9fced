"""Speed, measured beside what a user would do instead. See docs/performance.md."""
