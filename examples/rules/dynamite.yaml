extends: classic
beats:
  dynamite:
    rock: shatters
    paper: blows $loser away
  scissors:
    dynamite: defuse
emoji:
  dynamite: 🧨
