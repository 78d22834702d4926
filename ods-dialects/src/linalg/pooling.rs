//! The named ops that combine the elements in a sliding window. They have `strides` and `dilations` as convolutions do.

use ods_runtime::prelude::*;

use super::BinaryFn::{Add, MaxSigned, MaxUnsigned, MinSigned, MinUnsigned};
use super::syntax::*;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::named::Sliding;

    /// Adds the sum of each window of its first input to its output. Both are batch × width × channels. The second
    /// input only gives the window its shape.
    pub op PoolingNwcSum("linalg.pooling_nwc_sum"): Sliding<Num<1>>;
    /// Takes the greatest of each window of its first input and of what its output holds. Both are batch × width ×
    /// channels. The second input only gives the window its shape.
    pub op PoolingNwcMax("linalg.pooling_nwc_max"): Sliding<Num<1>>;
    /// Takes the least of each window of its first input and of what its output holds. Both are batch × width ×
    /// channels. The second input only gives the window its shape.
    pub op PoolingNwcMin("linalg.pooling_nwc_min"): Sliding<Num<1>>;
    /// Takes the greatest unsigned integer of each window of its first input and of what its output holds. Both are
    /// batch × width × channels. The second input only gives the window its shape.
    pub op PoolingNwcMaxUnsigned("linalg.pooling_nwc_max_unsigned"): Sliding<Num<1>>;
    /// Takes the least unsigned integer of each window of its first input and of what its output holds. Both are
    /// batch × width × channels. The second input only gives the window its shape.
    pub op PoolingNwcMinUnsigned("linalg.pooling_nwc_min_unsigned"): Sliding<Num<1>>;

    /// Adds the sum of each window of its first input to its output. Both are batch × channels × width. The second
    /// input only gives the window its shape.
    pub op PoolingNcwSum("linalg.pooling_ncw_sum"): Sliding<Num<1>>;
    /// Takes the greatest of each window of its first input and of what its output holds. Both are batch × channels
    /// × width. The second input only gives the window its shape.
    pub op PoolingNcwMax("linalg.pooling_ncw_max"): Sliding<Num<1>>;

    /// Adds the sum of each window of its first input to its output. Both are batch × height × width × channels.
    /// The second input only gives the window its shape.
    pub op PoolingNhwcSum("linalg.pooling_nhwc_sum"): Sliding<Num<2>>;
    /// Takes the greatest of each window of its first input and of what its output holds. Both are batch × height ×
    /// width × channels. The second input only gives the window its shape.
    pub op PoolingNhwcMax("linalg.pooling_nhwc_max"): Sliding<Num<2>>;
    /// Takes the least of each window of its first input and of what its output holds. Both are batch × height ×
    /// width × channels. The second input only gives the window its shape.
    pub op PoolingNhwcMin("linalg.pooling_nhwc_min"): Sliding<Num<2>>;
    /// Takes the greatest unsigned integer of each window of its first input and of what its output holds. Both are
    /// batch × height × width × channels. The second input only gives the window its shape.
    pub op PoolingNhwcMaxUnsigned("linalg.pooling_nhwc_max_unsigned"): Sliding<Num<2>>;
    /// Takes the least unsigned integer of each window of its first input and of what its output holds. Both are
    /// batch × height × width × channels. The second input only gives the window its shape.
    pub op PoolingNhwcMinUnsigned("linalg.pooling_nhwc_min_unsigned"): Sliding<Num<2>>;

    /// Adds the sum of each window of its first input to its output. Both are batch × channels × height × width.
    /// The second input only gives the window its shape.
    pub op PoolingNchwSum("linalg.pooling_nchw_sum"): Sliding<Num<2>>;
    /// Takes the greatest of each window of its first input and of what its output holds. Both are batch × channels
    /// × height × width. The second input only gives the window its shape.
    pub op PoolingNchwMax("linalg.pooling_nchw_max"): Sliding<Num<2>>;

    /// Adds the sum of each window of its first input to its output. Both are batch × depth × height × width ×
    /// channels. The second input only gives the window its shape.
    pub op PoolingNdhwcSum("linalg.pooling_ndhwc_sum"): Sliding<Num<3>>;
    /// Takes the greatest of each window of its first input and of what its output holds. Both are batch × depth ×
    /// height × width × channels. The second input only gives the window its shape.
    pub op PoolingNdhwcMax("linalg.pooling_ndhwc_max"): Sliding<Num<3>>;
    /// Takes the least of each window of its first input and of what its output holds. Both are batch × depth ×
    /// height × width × channels. The second input only gives the window its shape.
    pub op PoolingNdhwcMin("linalg.pooling_ndhwc_min"): Sliding<Num<3>>;
}

crate::structures! {
    PoolingNwcSumHandle: for (n, w, c, kw) [n, w + kw, c], [kw], [n, w, c]
        => |body, x, _, old| body.accumulate(Add, x, old);
    PoolingNwcMaxHandle: for (n, w, c, kw) [n, w + kw, c], [kw], [n, w, c]
        => |body, x, _, old| body.accumulate(MaxSigned, x, old);
    PoolingNwcMinHandle: for (n, w, c, kw) [n, w + kw, c], [kw], [n, w, c]
        => |body, x, _, old| body.accumulate(MinSigned, x, old);
    PoolingNwcMaxUnsignedHandle: for (n, w, c, kw) [n, w + kw, c], [kw], [n, w, c]
        => |body, x, _, old| body.accumulate(MaxUnsigned, x, old);
    PoolingNwcMinUnsignedHandle: for (n, w, c, kw) [n, w + kw, c], [kw], [n, w, c]
        => |body, x, _, old| body.accumulate(MinUnsigned, x, old);
    PoolingNcwSumHandle: for (n, c, w, kw) [n, c, w + kw], [kw], [n, c, w]
        => |body, x, _, old| body.accumulate(Add, x, old);
    PoolingNcwMaxHandle: for (n, c, w, kw) [n, c, w + kw], [kw], [n, c, w]
        => |body, x, _, old| body.accumulate(MaxSigned, x, old);
    PoolingNhwcSumHandle: for (n, h, w, c, kh, kw) [n, h + kh, w + kw, c], [kh, kw], [n, h, w, c]
        => |body, x, _, old| body.accumulate(Add, x, old);
    PoolingNhwcMaxHandle: for (n, h, w, c, kh, kw) [n, h + kh, w + kw, c], [kh, kw], [n, h, w, c]
        => |body, x, _, old| body.accumulate(MaxSigned, x, old);
    PoolingNhwcMinHandle: for (n, h, w, c, kh, kw) [n, h + kh, w + kw, c], [kh, kw], [n, h, w, c]
        => |body, x, _, old| body.accumulate(MinSigned, x, old);
    PoolingNhwcMaxUnsignedHandle: for (n, h, w, c, kh, kw) [n, h + kh, w + kw, c], [kh, kw], [n, h, w, c]
        => |body, x, _, old| body.accumulate(MaxUnsigned, x, old);
    PoolingNhwcMinUnsignedHandle: for (n, h, w, c, kh, kw) [n, h + kh, w + kw, c], [kh, kw], [n, h, w, c]
        => |body, x, _, old| body.accumulate(MinUnsigned, x, old);
    PoolingNchwSumHandle: for (n, c, h, w, kh, kw) [n, c, h + kh, w + kw], [kh, kw], [n, c, h, w]
        => |body, x, _, old| body.accumulate(Add, x, old);
    PoolingNchwMaxHandle: for (n, c, h, w, kh, kw) [n, c, h + kh, w + kw], [kh, kw], [n, c, h, w]
        => |body, x, _, old| body.accumulate(MaxSigned, x, old);
    PoolingNdhwcSumHandle: for (n, d, h, w, c, kd, kh, kw) [n, d + kd, h + kh, w + kw, c], [kd, kh, kw], [n, d, h, w, c]
        => |body, x, _, old| body.accumulate(Add, x, old);
    PoolingNdhwcMaxHandle: for (n, d, h, w, c, kd, kh, kw) [n, d + kd, h + kh, w + kw, c], [kd, kh, kw], [n, d, h, w, c]
        => |body, x, _, old| body.accumulate(MaxSigned, x, old);
    PoolingNdhwcMinHandle: for (n, d, h, w, c, kd, kh, kw) [n, d + kd, h + kh, w + kw, c], [kd, kh, kw], [n, d, h, w, c]
        => |body, x, _, old| body.accumulate(MinSigned, x, old);
}
