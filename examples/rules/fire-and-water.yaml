extends: classic
beats:
  fire: [rock, paper, scissors]
  water: [fire]
  rock: [water]
  paper: [water]
  scissors: [water]
emoji: { fire: 🔥, water: 💧 }
