// No file of ops includes this one.
def Net_Span : AttrDef<Net_Dialect, "Span"> {
  let mnemonic = "span";
  let parameters = (ins "int64_t":$length);
  let assemblyFormat = "`<` custom<Metres>($length) `>`";
}
