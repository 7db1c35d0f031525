/** The emoji of the built-in gestures. One that Unicode has no fitting picture for, such as "quicksand", is left out. */
const EMOJI = `rock ✊, paper ✋, scissors ✌️, lizard 🦎, spock 🖖, well 🕳️, fire 🔥, water 💧, sponge 🧽, air 💨, snake 🐍,
  human 🧑, tree 🌳, wolf 🐺, dragon 🐉, devil 😈, lightning ⚡, gun 🔫, sun ☀️, axe 🪓, monkey 🐒, woman 👩, man 👨,
  cockroach 🪳, moon 🌙, bowl 🥣, alien 👽, nuke ☢️, dynamite 🧨, tornado 🌪️, pit 🕳️, chain ⛓️, law ⚖️, sword 🗡️,
  death 💀, wall 🧱, camera 📷, chainsaw 🪚, school 🏫, poison ☠️, peace ☮️, computer 💻, castle 🏰, blood 🩸,
  porcupine 🦔, vulture 🦅, king 👑, prince 🤴, princess 👸, police 👮, baby 👶, home 🏠, train 🚂, car 🚗,
  noise 🔊, bicycle 🚲, duck 🦆, cat 🐈, bird 🐦, fish 🐟, spider 🕷️, brain 🧠, community 🏘️, cross ✝️, money 💰,
  vampire 🧛, church ⛪, butter 🧈, book 📖, cloud ☁️, airplane ✈️, grass 🌱, film 🎞️, toilet 🚽, planet 🪐, guitar 🎸,
  cup ☕, beer 🍺, rain 🌧️, tv 📺, rainbow 🌈, ufo 🛸, prayer 🙏, mountain ⛰️, satan 👿, diamond 💎, gold 🥇,
  fence 🚧, video game 🎮, math ➗, robot 🤖, heart ❤️, electricity 🔌, power 🔋, sky 🌌, helicopter 🚁`;

const PAIRS = EMOJI.split(/,\s+/).map((pair) => pair.split(/ (?=\S+$)/));

/** The `emoji` of a built-in rule set with these gestures. */
export const emojiFor = (gestures: readonly string[]): Record<string, string> =>
  Object.fromEntries(PAIRS.filter(([gesture]) => gestures.includes(gesture)));
