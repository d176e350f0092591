"""Reports: one self-contained page per study, drawn from saved results alone."""
