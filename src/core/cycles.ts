/** The gesture orders of David C. Lovelace's RPS-7, 15, 25 and 101. Each gesture beats the half that follows it. */
export const CYCLES = {
  'rps-7': `rock, fire, scissors, sponge, paper, air, water`,
  'rps-15': `rock, fire, scissors, snake, human, tree, wolf, sponge, paper, air, water, dragon, devil, lightning, gun`,
  'rps-25': `gun, rock, sun, fire, scissors, axe, snake, monkey, woman, man, tree, cockroach, wolf, sponge, paper, moon,
    air, bowl, water, alien, dragon, devil, lightning, nuke, dynamite`,
  'rps-101': `dynamite, tornado, quicksand, pit, chain, gun, law, whip, sword, rock, death, wall, sun, camera, fire,
    chainsaw, school, scissors, poison, cage, axe, peace, computer, castle, snake, blood, porcupine, vulture,
    monkey, king, queen, prince, princess, police, woman, baby, man, home, train, car, noise, bicycle, tree,
    turnip, duck, wolf, cat, bird, fish, spider, cockroach, brain, community, cross, money, vampire, sponge,
    church, butter, book, paper, cloud, airplane, moon, grass, film, toilet, air, planet, guitar, bowl, cup,
    beer, rain, water, tv, rainbow, ufo, alien, prayer, mountain, satan, dragon, diamond, platinum, gold, devil,
    fence, video game, math, robot, heart, electricity, lightning, medusa, power, laser, nuke, sky, tank,
    helicopter`,
};
