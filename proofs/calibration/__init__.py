"""Whether a polyhedral surrogate and its link are calibrated. See docs/calibration.md."""
