// Reads the C# client's text, so that its models can be checked where there is no compiler for it.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../clients/csharp/', import.meta.url);
const CLASS = /\bclass (?<name>\w+)(?:<\w+>)?(?: : (?<base>\w+))?/;
const MEMBER =
  /\[DataMember\(Name = "(?<field>\w+)"[^\]]*\]\s+(?:public |internal )?(?<type>[^{;=]+) (?<name>\w+)\s*[{;]/g;

const files = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.cs'))
  .map((file) => ({ file, code: readFileSync(new URL(file, FOLDER), 'utf8').replace(/^\s*\/\/.*/gm, '') }));

/** All of the client, less its comments. */
export const CODE = files.map(({ code }) => code).join('\n');

/** Each class that is serialised, by its name. Its members are listed by their names in JSON. */
export const CLASSES = new Map(files.flatMap(classesIn).map((model) => [model.name, model]));

function classesIn({ file, code }) {
  const [, ...declarations] = code.split('[DataContract]');
  return declarations.map((declaration) => {
    const { name, base } = declaration.match(CLASS).groups;
    const members = new Map([...declaration.matchAll(MEMBER)].map(({ groups }) => [groups.field, groups]));
    return { name, base, file, members };
  });
}

/** The member of a class, or of one that it extends, which holds a JSON field. */
export function memberFor(model, field) {
  return model && (model.members.get(field) ?? memberFor(CLASSES.get(model.base), field));
}
