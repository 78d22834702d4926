//! What the ops refuse.

/// Each line is an op, and after `=>` a part of its error. A value of any other type is written `$(type)`.
#[track_caller]
fn refuses(cases: &str) {
    for line in cases.lines() {
        let (op, message) = line.split_once(" => ").unwrap();
        let mut parts = op.split("$(");
        let (mut values, mut op) = (String::new(), parts.next().unwrap().to_owned());
        for (at, part) in parts.enumerate() {
            let (ty, rest) = part.split_once(')').unwrap();
            values += &format!("%p{at} = ub.poison : {ty}\n");
            op += &format!("%p{at}{rest}");
        }
        let error = super::run(&(values + &op), "").expect_err(line).to_string();
        assert!(error.contains(message), "{line}\n{error}");
    }
}

#[test]
fn reductions() {
    refuses(
        "vector.reduction <add>, %w : vector<2x4xf32> into f32 => of rank 0 or 1
        vector.reduction <xor>, %v : vector<4xf32> into f32 => cannot combine values of type 'f32' with `xor`
        vector.multi_reduction <add>, %w, %v [1] : vector<2x4xf32> to vector<4xf32> => of the shape (2)
        vector.multi_reduction <add>, %v, %z [0] : vector<4xf32> to vector<f32> => must give a scalar
        vector.scan <add>, %v, %z {inclusive = true, reduction_dim = -1} : vector<4xf32>, vector<f32> => below 1
        vector.scan <add>, %w, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32> => without dimension 1
        vector.outerproduct %w, %v : vector<2x4xf32>, vector<4xf32> => of rank 1
        vector.outerproduct %z, %v : vector<f32>, vector<4xf32> => of rank 1
        vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32> => scalable rows",
    );
}

#[test]
fn contractions() {
    for (maps, iterators, acc, message) in [
        ("(k); (k)", r#""reduction""#, "f32", "needs 3 indexing maps"),
        ("(k); (k); (k)", r#""reduction""#, "f32", "no symbols and 0 results"),
        ("(k + 1); (k); ()", r#""reduction""#, "f32", "to be another loop"),
        ("(k); (k); (k)", r#""parallel""#, "vector<4xf32>", "needs a reduction"),
        ("(k); (k); (k)", r#""reduction""#, "vector<2xf32>", "of the sizes 4 and 2"),
        ("(k); (k); ()", r#""reduction""#, "vector<f32>", "must give a scalar"),
        ("(k); (k); ()", r#""window""#, "f32", "an iterator type is"),
        ("(k); (k); ()", "1", "f32", "'iterator_types' must be"),
    ] {
        let maps: Vec<_> =
            maps.split("; ").map(|map| format!("affine_map<(k) -> {map}>")).collect();
        let loops =
            format!("{{indexing_maps = [{}], iterator_types = [{iterators}]}}", maps.join(", "));
        refuses(&format!(
            "vector.contract {loops} %v, %v, $({acc}) : vector<4xf32>, vector<4xf32> into {acc} => {message}"
        ));
    }
}

#[test]
fn elements_and_slices() {
    refuses(
        "vector.extract %v[4] : f32 from vector<4xf32> => the index 4 in a dimension of size 4
        vector.extract %v[0, 0] : f32 from vector<4xf32> => more indices than the rank
        vector.extract %z[] : vector<f32> from vector<f32> => in place of a vector of rank 0
        vector.extract %w[0] : vector<[4]xf32> from vector<2x4xf32> => of the shape (4)
        vector.insert %x, %w[0] : f32 into vector<2x4xf32> => a value of rank 1
        vector.insert %x, %v[-2] : f32 into vector<4xf32> => the index -2
        vector.to_elements $(vector<99999999999xf32>) : vector<99999999999xf32> => vector.to_elements
        vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32> => 2 elements at 3
        vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32> => strides of 1
        vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32> => scalable dimension whole
        vector.insert_strided_slice %v, %w {offsets = [0], strides = [1]} : vector<4xf32> into vector<2x4xf32> => needs 2 offsets
        vector.insert_strided_slice %w, %v {offsets = [0], strides = [1, 1]} : vector<2x4xf32> into vector<4xf32> => a higher rank
        vector.insert_strided_slice %v, %s {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32> => both or neither
        vector.scalable.extract %s[2] : vector<4xf32> from vector<[4]xf32> => a multiple of 4",
    );
}

#[test]
fn reshaping() {
    refuses(
        "vector.broadcast %w : vector<2x4xf32> to vector<4xf32> => cannot lower the rank
        vector.broadcast %v : vector<4xf32> to vector<[4]xf32> => the fixed size 1
        vector.broadcast %t : tensor<8x8xf32> to vector<8x8xf32> => a scalar or a vector
        vector.shape_cast %w : vector<2x4xf32> to vector<4xf32> => but has 8 and 4
        vector.shape_cast %s : vector<[4]xf32> to vector<4xf32> => number of scalable dimensions
        vector.bitcast %w : vector<2x4xf32> to vector<4x2xf32> => only change the size of the last
        vector.bitcast %z : vector<f32> to vector<f16> => 32 and 16 bits
        vector.transpose %w, [0, 0] : vector<2x4xf32> to vector<2x2xf32> => each dimension below 2 once
        vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<2x4xf32> => in the listed order
        vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32> => picks row 8
        vector.shuffle %v, %v [] : vector<4xf32>, vector<4xf32> => at least one row
        vector.shuffle %w, $(vector<2x2xf32>) [0] : vector<2x4xf32>, vector<2x2xf32> => first dimension only",
    );
}

#[test]
fn memory() {
    refuses(
        "vector.load %m[%i] : memref<8x8xf32>, vector<4xf32> => as many indices as the rank
        vector.load %m[%i, %i] : memref<8x8xf32>, vector<4xi32> => that vector's elements
        vector.load %m[%i, %i] : memref<8x8xf32>, vector<1x1x1xf32> => at least the rank
        vector.store %v, $(memref<8xf32, strided<[2]>>)[%i] : memref<8xf32, strided<[2]>>, vector<4xf32> => last stride is 1
        vector.compressstore %m[%i, %i], %k, %w : memref<8x8xf32>, vector<4xi1>, vector<2x4xf32> => a mask as long
        vector.type_cast %m : memref<8x8xf32> to memref<vector<64xf32>> => must keep the sizes
        vector.type_cast %m : memref<8x8xf32> to memref<vector<8x8xf32>, 1> => memory space
        vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<1x1x1xf32> => along the trailing dimensions
        vector.type_cast %m : memref<8x8xf32> to memref<8x8xf32, strided<[8, 1]>> => the default layout
        vector.transfer_read %v[%i], %x : vector<4xf32>, vector<4xf32> => a ranked memref or tensor
        vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<3xi8> => a multiple of 32 bits
        vector.transfer_read %m[%i, %i], %x, : memref<8x8xf32>, vector<4xf32> => expected
        vector.transfer_read %m[%i, %i], %x {in_bounds = []} : memref<8x8xf32>, vector<4xf32> => needs 1 flags
        vector.transfer_read %m[%i, %i], %x {permutation_map = 1} : memref<8x8xf32>, vector<4xf32> => 'permutation_map' must be
        vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i, i)>} : memref<8x8xf32>, vector<2x4xf32> => 0 or another dimension
        vector.transfer_write %v, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (0)>} : vector<4xf32>, memref<8x8xf32> => cannot broadcast
        vector.transfer_write %v, %m[%i, %i] {masked} : vector<4xf32>, memref<8x8xf32> => 'masked'",
    );
}

#[test]
fn masks_and_printing() {
    refuses(
        r#"vector.constant_mask [5] : vector<4xi1> => cannot set 5 lanes of 4
        vector.constant_mask [2] : vector<[4]xi1> => all or none
        vector.constant_mask [0, 1] : vector<2x4xi1> => only sizes of 0
        vector.create_mask : vector<i1> => needs 1 sizes
        vector.mask %k { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32> => cannot mask 'arith.addf'
        vector.mask %k { vector.print vector.print } : vector<4xi1> => only mask one op
        vector.mask %k { vector.yield } : vector<4xi1> -> f32 => yields 0 values for 1 results
        vector.mask %k { vector.reduction <add>, %s : vector<[4]xf32> into f32 } : vector<4xi1> -> f32 => 'vector<[4]xi1>'
        vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> i32 => the result types
        vector.mask %k, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32 => cannot have a passthru
        vector.mask %k, %x { } : vector<4xi1> => needs a result
        vector.print %x : f32 str "a" => to a string"#,
    );
}
