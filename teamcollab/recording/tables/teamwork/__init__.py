"""Who did what at each moment, who did it together, and how fluently."""
