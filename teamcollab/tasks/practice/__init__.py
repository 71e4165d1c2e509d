"""What a tutorial's floor is played under, in place of the task that it teaches."""
