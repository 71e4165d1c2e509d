"""What a robot knows and believes about objects and teammates."""
