/**
 * The same type, except that its optional fields must be named too, if only as `undefined`. Code that copies an object
 * field by field has this type, so that a field which is added later cannot be left out of the copy.
 */
export type Complete<T> = T & Record<keyof T, unknown>;
