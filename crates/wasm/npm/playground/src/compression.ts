export async function through(data: BlobPart, stream: GenericTransformStream): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await new Response(new Blob([data]).stream().pipeThrough(stream)).arrayBuffer());
}

export async function gzippedLength(text: string): Promise<number> {
  return (await through(text, new CompressionStream('gzip'))).length;
}
