%two = @DIALECT@.constant 2
%sum = @DIALECT@.add %two, %two : i64
%product = "@DIALECT@.mul"(%sum, %two) : (i64, i64) -> i64
@DIALECT@.print as "answer"(%product : i64)
