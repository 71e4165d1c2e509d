# What a task says of itself. A task in Python gives its own, and so may any scenario.
title: Your mission
aim: Work with your team to find things and bring them where they belong.
hint: Go and look into the rooms.
