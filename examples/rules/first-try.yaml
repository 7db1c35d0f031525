# Broken on purpose: it says nothing about dynamite against paper.
extends: classic
beats:
  dynamite:
    rock: shatters
  scissors:
    dynamite: defuse
