"""The daily: one deal for each variant and UTC date, the same for everyone."""
