"""The tutorial of the paper's mission: its floor, its helper, its hints and its checks."""
