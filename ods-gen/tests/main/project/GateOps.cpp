namespace gate {
LogicalResult AndOp::verify() {
  return success(getLhs() != getRhs());
}
}
