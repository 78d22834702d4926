// RUN: @PROGRAM@ %s --canonicalize | FileCheck %s
// RUN: @PROGRAM@ %s --strip-prints | FileCheck %s --check-prefix=QUIET

// The fold adds two constants.
// CHECK-LABEL: module @fold
// CHECK-NEXT:    %[[FIVE:.*]] = @DIALECT@.constant 5
// CHECK-NEXT:    @DIALECT@.print(%[[FIVE]] : i64)
module @fold {
  %two = @DIALECT@.constant 2
  %three = @DIALECT@.constant 3
  %sum = @DIALECT@.add %two, %three : i64
  @DIALECT@.print(%sum : i64)
}

// The rule doubles by adding.
// CHECK-LABEL: module @rule
// CHECK-NEXT:    %[[X:.*]] = unrealized_conversion_cast
// CHECK-NEXT:    @DIALECT@.add %[[X]], %[[X]]
module @rule {
  %x = unrealized_conversion_cast to i64
  %two = @DIALECT@.constant 2
  %product = @DIALECT@.mul %two, %x : i64
  @DIALECT@.print(%product : i64)
}

// The pass takes the prints out, and leaves the rest.
// QUIET-NOT: @DIALECT@.print
// QUIET:     @DIALECT@.mul
// QUIET-NOT: @DIALECT@.print
