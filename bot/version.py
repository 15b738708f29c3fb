"""The number of this release."""

VERSION = "2.0.0"
