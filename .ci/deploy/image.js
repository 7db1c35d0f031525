// Carries out the Dockerfile with no container engine. Each stage is a folder that stands for its root, the machine's
// own Node stands for the base image, and every command runs as a user who is not root.
import assert from 'node:assert/strict';
import { chownSync, mkdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { execa } from 'execa';

const isRoot = process.getuid() === 0;
export const USER = isRoot ? { uid: 1000, gid: 1000 } : { uid: process.getuid(), gid: process.getgid() };

/** Docker's own library for Python applies .dockerignore. */
const COPY_CONTEXT = `
import docker.utils, sys
lines = [line.strip() for line in open('.dockerignore')]
patterns = [line for line in lines if line and not line.startswith('#')]
sys.stdout.buffer.write(docker.utils.tar('.', exclude=patterns).read())`;

/** Gives a new folder that holds what `docker build` would be sent. */
export async function contextOf(source, folder) {
  mkdirSync(folder);
  chownSync(folder, USER.uid, USER.gid);
  await execa('/usr/bin/python3', ['-c', COPY_CONTEXT], { cwd: source, encoding: 'buffer' }).pipe('tar', ['-x'], {
    cwd: folder,
    ...USER,
  });
  return folder;
}

class Stage {
  workdir = '/';
  env = {};
  /** The instructions that only describe the image, such as CMD, by their names. */
  declared = {};

  constructor(root, home) {
    this.root = root;
    this.home = home;
  }

  path(inImage) {
    return join(this.root, posix.resolve(this.workdir, inImage));
  }

  /** Starts a command that was written for the image, with its absolute paths moved into this stage's folder. */
  start(command, { env, ...options } = {}) {
    const [file, ...args] = command.map((word) => word.replace(/(?<=^| )\/(?=app|data|usr)/g, `${this.root}/`));
    const PATH = `${this.path('/usr/local/bin')}:${process.env.PATH}`;
    return execa(file, args, {
      cwd: this.path('.'),
      env: { HOME: this.home, PATH, ...this.env, ...env },
      ...USER,
      ...options,
    });
  }
}

/** Gives the last stage. `work` must be a folder that `USER` can write. */
export async function build(dockerfile, context, work) {
  const stages = new Map();
  const asUser = (file, ...args) => execa(file, args, USER);
  let stage;
  const steps = {
    async FROM([, , name = 'last']) {
      stage = new Stage(join(work, name), work);
      stages.set(name, stage);
      await asUser('mkdir', '-p', stage.path('/usr/local/bin'));
    },
    async WORKDIR([folder]) {
      stage.workdir = folder;
      await asUser('mkdir', '-p', stage.path('.'));
    },
    async COPY(words) {
      const from = words[0].startsWith('--from=') && stages.get(words.shift().replace('--from=', ''));
      const target = stage.path(words.pop());
      const sources = words.map((source) => (from ? from.path(source) : `${context}/${source}`));
      await asUser('cp', '-a', ...sources, target);
    },
    RUN: (words) => stage.start(['sh', '-c', words.join(' ').replace('1000:1000', `${USER.uid}:${USER.gid}`)]),
    ENV: (pairs) => Object.assign(stage.env, Object.fromEntries(pairs.map((pair) => pair.split('=')))),
  };

  for (const line of readFileSync(dockerfile, 'utf8').match(/^[^#\n].*/gm)) {
    const [instruction, ...words] = line.split(' ');
    if (steps[instruction]) await steps[instruction](words);
    else {
      assert.match(instruction, /^(USER|VOLUME|EXPOSE|HEALTHCHECK|CMD)$/, `Nothing here carries out: ${line}`);
      stage.declared[instruction] = words.join(' ');
    }
  }
  // In the image, these files are root's.
  await asUser('chmod', '-R', 'a-w', stage.path('/app'));
  return stage;
}
