"""The paper's mission: find the dangerous objects with unreliable sensors, and carry them in."""
