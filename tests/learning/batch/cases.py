"""The scenarios and interfaces that the two worlds are compared on, as arguments for either."""

# Slanting walls, a wedge, doorways that one robot fills, and a goal that is a zone by a wall.
WARREN = {
    "width": 12,
    "height": 9,
    "walls": [
        *([0, -4.5, 0, -2], [0, -1, 0, 1.5], [0, 2.6, 0, 4.5]),
        *([2, 0, 6, 0.8], [3, -4.5, 6, -3.6], [-6, 1, -3, 2], [-2, -0.5, -1.2, -1.5]),
    ],
    "rooms": [{"x": [0, 6], "y": [0, 4.5]}, {"x": [0, 6], "y": [-4.5, 0]}],
    "zones": [{"name": "dock", "x": [-6, -2.5], "y": [-4.5, -1]}],
}
CLOSET = {"width": 5, "height": 5, "walls": [], "rooms": [{"x": [-2.5, 2.5], "y": [-2.5, 2.5]}]}
SCRIPTS = {
    "scripted_robots": {
        "A": {"position": [1, 0], "benign_accuracy": 0.2},
        "B": {"dangerous_accuracy": 0.6, "stated_dangerous_accuracy": 0.97},
    },
    "scripted_objects": {
        1: {"position": [-2.5, 2.5], "dangerous": True, "weight": 3},
        2: {"dangerous": False, "verdicts": {"B": "dangerous"}},
    },
}

CASES = {
    "paper": {"scenario": "paper", "settings": {"duration_s": 240}, "reward": "team"},
    "warren": {
        "scenario": "paper",
        "settings": {
            "map": WARREN,
            "goal": "dock",
            "robots": 4,
            "objects": 6,
            "duration_s": 120.1,
            "strength_radius": 2.5,
            "communication_radius": 3.3,
            "danger_probability": 0.6,
            "pick_up_s": 0.35,
            "put_down_s": 0.55,
            "feedback": "on_collect",
        },
        "reward": "shaped",
    },
    "crowd": {
        "scenario": "paper",
        "settings": {
            "map": CLOSET,
            "robots": 7,
            "objects": 9,
            "goal_radius": 1.4,
            "duration_s": 40,
            "strength_radius": 1.5,
            "communication_radius": None,
            "weight_decay": 0.7,
        },
        "reward": "own",
    },
    "forage": {"scenario": "forage", "reward": "paper"},
    "pair": {"scenario": "pair", "settings": {"duration_s": 40}, "reward": "score", "voting": True},
    "scripted": {
        "scenario": "forage",
        "settings": {**SCRIPTS, "utterances_per_second": 2, "pick_up_s": 0, "duration_s": 30},
        "reward": "tqw",
        "period": 1,
        "sentences": ["Yes", "I need help to carry object {object}", "Follow me"],
    },
    "fast": {
        "scenario": "quick",
        "settings": {
            "max_speed": 2.5,
            "loaded_speed_factor": 0.9,
            "robot_radius": 0.4,
            "reach": 1.6,
            "object_size": 0.7,
            "objects": 8,
            "robots": 3,
            "duration_s": 90,
            "sensing_radius": 5,
        },
        "reward": "shaped",
        "period": 7,
    },
    "large": {"scenario": "large", "settings": {"duration_s": 120}, "reward": "quality"},
}
