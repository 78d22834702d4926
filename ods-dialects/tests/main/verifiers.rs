//! What the hand-written checks refuse.

#[test]
fn each_check_has_its_message() {
    let cases = [
        (
            "%0 = tensor.empty() : tensor<6xi8>
             %1 = tensor.expand_shape %0 [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<2x3xi8>",
            "must have a result of the sizes [3, 2]",
        ),
        (
            "%0 = ub.poison : memref<?xi8>
             %1 = memref.expand_shape %0 [[0, 1]] output_shape [-2, 3] : memref<?xi8> into memref<?x3xi8>",
            "cannot have a negative output size",
        ),
        ("%0 = arith.constant 1 : si8", "cannot be a signed or unsigned integer"),
        ("%0 = arith.constant \"a\" : i8", "must be an integer, a float, or the elements"),
        ("%0 = arith.extsi %x : i32 to i32", "wider than its operand"),
        ("%0 = arith.truncf %f : f32 to f64", "narrower than its operand"),
        ("%0 = arith.bitcast %x : i32 to f64", "as wide as its operand"),
        ("%0 = arith.index_cast %x : i32 to i64", "from an index to an integer"),
        ("%0 = arith.sitofp %t : tensor<4xi32> to tensor<?xf32>", "cannot change the shape"),
        ("%0 = arith.sitofp %t : tensor<4xi32> to vector<4xf32>", "of one kind and shape"),
        (
            "%0 = ub.poison : tensor<*xi32> %1 = arith.sitofp %0 : tensor<*xi32> to tensor<*xf32>",
            "cannot cast an unranked tensor",
        ),
        ("%0 = index.casts %n : index to index", "from an index to an integer"),
        ("%0 = complex.constant [1.0] : complex<f64>", "must have two numbers"),
        ("%0 = complex.bitcast %x : i32 to complex<f32>", "of the same width"),
        ("%0 = ub.poison <1> : i32", "that describes poison"),
        ("call @h() : () -> ()", "refers to @h, but there is no such function"),
        ("call @g(%n) : (index) -> ()", "operand #0 is 'index', but @g declares 'i32'"),
        ("%0 = constant @g : () -> ()", "but @g declares '(i32) -> ()'"),
        ("return %x : i32 ^next:", "has 1 operands, but @f declares 0"),
        ("cf.cond_br %p weights([0, 0]), ^a, ^a ^a:", "a weight that is not zero"),
        ("%0 = scf.if %p -> i32 { scf.yield %x : i32 }", "cannot be empty"),
        ("scf.if %p { scf.yield %x : i32 }", "passes 1 value from its region 'thenRegion' to its results, which take 0"),
        (
            "%0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 { scf.yield %n : index }",
            "passes 'index' as value #0",
        ),
        ("scf.while : () -> () { scf.yield } do { scf.yield }", "end in 'scf.condition'"),
        (
            "scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}",
            "has the case 1 twice",
        ),
        (
            "%c = arith.constant 0 : index scf.parallel (%i) = (%n) to (%n) step (%c) {}",
            "positive steps",
        ),
        (
            "scf.forall (%i) in (2) { scf.forall.in_parallel { \"x.y\"() : () -> () } }",
            "writes no part of a shared tensor",
        ),
        // The loop's verifier asks for a constant that has yet to be verified.
        (
            "scf.execute_region { cf.br ^b ^a: scf.parallel (%i) = (%n) to (%n) step (%c) {} scf.yield ^b: \
                %c = \"arith.constant\"() : () -> index cf.br ^a }",
            "needs the attribute 'value'",
        ),
        ("scf.for %i = %n to %n step %i {}", "'%i' is not defined"),
    ];
    for (text, message) in cases {
        let error = crate::body("%x: i32, %n: index, %f: f32, %p: i1, %t: tensor<4xi32>", text, "")
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn encodings_are_compared_only_if_the_result_has_one() {
    let (plain, encoded) = ("tensor<4xi32>", "tensor<4xi32, 1>");
    let add = |first: &str, second: &str| {
        let text = format!("%0 = \"arith.addi\"(%a, %b) : ({first}, {second}) -> {first}");
        crate::body(&format!("%a: {first}, %b: {second}"), &text, "")
    };
    assert!(add(plain, encoded).is_ok());
    assert!(add(encoded, plain).is_err());
}
