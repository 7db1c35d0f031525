extends: classic
beats:
  dynamite:
    rock: shatters
    paper: blows $loser away
  rain:
    dynamite: soaks
    scissors: rusts
  scissors:
    dynamite: defuse
  rock:
    rain: outlasts
  paper:
    rain: mops up
emoji:
  dynamite: 🧨
  rain: 🌧️
description: The classic game with dynamite, and rain to soak it.
