//! The named ops that slide a filter over images.
//!
//! The window moves by `strides` from one element of the output to the next, and the elements of the filter lie
//! `dilations` apart in the image. Each has a number for each of depth, height and width, which is 1 by default.

use ods_runtime::prelude::*;

use super::syntax::*;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::named::{Named, Sliding};

    /// Slides a filter, the second input, over a line, the first, and adds the sum of their products at each place
    /// to its output.
    pub op Conv1d("linalg.conv_1d"): Named;
    /// Slides a filter, the second input, over a plane, the first, and adds the sum of their products at each place
    /// to its output.
    pub op Conv2d("linalg.conv_2d"): Named;
    /// Slides a filter, the second input, over a volume, the first, and adds the sum of their products at each
    /// place to its output.
    pub op Conv3d("linalg.conv_3d"): Named;

    /// Convolves images with filters, and adds that to its output. The images are batch × width × channels, the
    /// filters width × channels × filters, and the output is batch × width × filters.
    pub op Conv1dNwcWcf("linalg.conv_1d_nwc_wcf"): Sliding<Num<1>>;
    /// Convolves images with filters, and adds that to its output. The images are batch × channels × width, the
    /// filters filters × channels × width, and the output is batch × filters × width.
    pub op Conv1dNcwFcw("linalg.conv_1d_ncw_fcw"): Sliding<Num<1>>;
    /// Convolves images with filters, and adds that to its output. The images are batch × height × width ×
    /// channels, the filters height × width × channels × filters, and the output is batch × height × width ×
    /// filters.
    pub op Conv2dNhwcHwcf("linalg.conv_2d_nhwc_hwcf"): Sliding<Num<2>>;
    /// Does as `linalg.conv_2d_nhwc_hwcf` does, after it has subtracted from each input its zero point. Those are
    /// the third and fourth inputs, two scalars.
    pub op Conv2dNhwcHwcfQ("linalg.conv_2d_nhwc_hwcf_q"): Sliding<Num<2>>;
    /// Convolves images with filters, and adds that to its output. The images are batch × height × width ×
    /// channels, the filters filters × height × width × channels, and the output is batch × height × width ×
    /// filters.
    pub op Conv2dNhwcFhwc("linalg.conv_2d_nhwc_fhwc"): Sliding<Num<2>>;
    /// Does as `linalg.conv_2d_nhwc_fhwc` does, after it has subtracted from each input its zero point. Those are
    /// the third and fourth inputs, two scalars.
    pub op Conv2dNhwcFhwcQ("linalg.conv_2d_nhwc_fhwc_q"): Sliding<Num<2>>;
    /// Convolves images with filters, and adds that to its output. The images are batch × channels × height ×
    /// width, the filters filters × channels × height × width, and the output is batch × filters × height × width.
    pub op Conv2dNchwFchw("linalg.conv_2d_nchw_fchw"): Sliding<Num<2>>;
    /// Does as `linalg.conv_2d_nchw_fchw` does, after it has subtracted from each input its zero point. Those are
    /// the third and fourth inputs, two scalars.
    pub op Conv2dNchwFchwQ("linalg.conv_2d_nchw_fchw_q"): Sliding<Num<2>>;
    /// Convolves each group of channels by itself, and adds that to its output. The images are batch × groups ×
    /// channels × height × width, the filters filters × groups × channels × height × width, and the output is batch
    /// × groups × filters × height × width.
    pub op Conv2dNgchwFgchw("linalg.conv_2d_ngchw_fgchw"): Sliding<Num<2>>;
    /// Convolves each group of channels by itself, and adds that to its output. The images are batch × groups ×
    /// channels × height × width, the filters groups × filters × channels × height × width, and the output is batch
    /// × groups × filters × height × width.
    pub op Conv2dNgchwGfchw("linalg.conv_2d_ngchw_gfchw"): Sliding<Num<2>>;
    /// Does as `linalg.conv_2d_ngchw_gfchw` does, after it has subtracted from each input its zero point. Those are
    /// the third and fourth inputs, two scalars.
    pub op Conv2dNgchwGfchwQ("linalg.conv_2d_ngchw_gfchw_q"): Sliding<Num<2>>;
    /// Convolves each group of channels by itself, and adds that to its output. The images are batch × height ×
    /// width × groups × channels, the filters groups × filters × height × width × channels, and the output is batch
    /// × height × width × groups × filters.
    pub op Conv2dNhwgcGfhwc("linalg.conv_2d_nhwgc_gfhwc"): Sliding<Num<2>>;
    /// Does as `linalg.conv_2d_nhwgc_gfhwc` does, after it has subtracted from each input its zero point. Those are
    /// the third and fourth inputs, two scalars.
    pub op Conv2dNhwgcGfhwcQ("linalg.conv_2d_nhwgc_gfhwc_q"): Sliding<Num<2>>;
    /// Convolves images with filters, and adds that to its output. The images are batch × depth × height × width ×
    /// channels, the filters depth × height × width × channels × filters, and the output is batch × depth × height
    /// × width × filters.
    pub op Conv3dNdhwcDhwcf("linalg.conv_3d_ndhwc_dhwcf"): Sliding<Num<3>>;
    /// Does as `linalg.conv_3d_ndhwc_dhwcf` does, after it has subtracted from each input its zero point. Those are
    /// the third and fourth inputs, two scalars.
    pub op Conv3dNdhwcDhwcfQ("linalg.conv_3d_ndhwc_dhwcf_q"): Sliding<Num<3>>;
    /// Convolves images with filters, and adds that to its output. The images are batch × channels × depth × height
    /// × width, the filters filters × channels × depth × height × width, and the output is batch × filters × depth
    /// × height × width.
    pub op Conv3dNcdhwFcdhw("linalg.conv_3d_ncdhw_fcdhw"): Sliding<Num<3>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × width × channels, the
    /// filters width × channels, and the output is batch × width × channels.
    pub op DepthwiseConv1dNwcWc("linalg.depthwise_conv_1d_nwc_wc"): Sliding<Num<1>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × channels × width, the
    /// filters channels × width, and the output is batch × channels × width.
    pub op DepthwiseConv1dNcwCw("linalg.depthwise_conv_1d_ncw_cw"): Sliding<Num<1>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × width × channels, the
    /// filters width × channels × multiplier, and the output is batch × width × channels × multiplier.
    pub op DepthwiseConv1dNwcWcm("linalg.depthwise_conv_1d_nwc_wcm"): Sliding<Num<1>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × height × width ×
    /// channels, the filters height × width × channels, and the output is batch × height × width × channels.
    pub op DepthwiseConv2dNhwcHwc("linalg.depthwise_conv_2d_nhwc_hwc"): Sliding<Num<2>>;
    /// Does as `linalg.depthwise_conv_2d_nhwc_hwc` does, after it has subtracted from each input its zero point.
    /// Those are the third and fourth inputs, two scalars.
    pub op DepthwiseConv2dNhwcHwcQ("linalg.depthwise_conv_2d_nhwc_hwc_q"): Sliding<Num<2>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × channels × height ×
    /// width, the filters channels × height × width, and the output is batch × channels × height × width.
    pub op DepthwiseConv2dNchwChw("linalg.depthwise_conv_2d_nchw_chw"): Sliding<Num<2>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × height × width ×
    /// channels, the filters height × width × channels × multiplier, and the output is batch × height × width ×
    /// channels × multiplier.
    pub op DepthwiseConv2dNhwcHwcm("linalg.depthwise_conv_2d_nhwc_hwcm"): Sliding<Num<2>>;
    /// Does as `linalg.depthwise_conv_2d_nhwc_hwcm` does, after it has subtracted from each input its zero point.
    /// Those are the third and fourth inputs, two scalars.
    pub op DepthwiseConv2dNhwcHwcmQ("linalg.depthwise_conv_2d_nhwc_hwcm_q"): Sliding<Num<2>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × depth × height × width
    /// × channels, the filters depth × height × width × channels, and the output is batch × depth × height × width
    /// × channels.
    pub op DepthwiseConv3dNdhwcDhwc("linalg.depthwise_conv_3d_ndhwc_dhwc"): Sliding<Num<3>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × channels × depth ×
    /// height × width, the filters channels × depth × height × width, and the output is batch × channels × depth ×
    /// height × width.
    pub op DepthwiseConv3dNcdhwCdhw("linalg.depthwise_conv_3d_ncdhw_cdhw"): Sliding<Num<3>>;
    /// Convolves each channel by itself, and adds that to its output. The images are batch × depth × height × width
    /// × channels, the filters depth × height × width × channels × multiplier, and the output is batch × depth ×
    /// height × width × channels × multiplier.
    pub op DepthwiseConv3dNdhwcDhwcm("linalg.depthwise_conv_3d_ndhwc_dhwcm"): Sliding<Num<3>>;
}

crate::structures! {
    Conv1dHandle: for (w, kw) [w + kw], [kw], [w] => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dHandle: for (h, w, kh, kw) [h + kh, w + kw], [kh, kw], [h, w] => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv3dHandle: for (d, h, w, kd, kh, kw) [d + kd, h + kh, w + kw], [kd, kh, kw], [d, h, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv1dNwcWcfHandle: for (n, w, f, kw, c) [n, w + kw, c], [kw, c, f], [n, w, f]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv1dNcwFcwHandle: for (n, f, w, c, kw) [n, c, w + kw], [f, c, kw], [n, f, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dNhwcHwcfHandle: for (n, h, w, f, kh, kw, c) [n, h + kh, w + kw, c], [kh, kw, c, f], [n, h, w, f]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dNhwcHwcfQHandle: for (n, h, w, f, kh, kw, c) [n, h + kh, w + kw, c], [kh, kw, c, f], [], [], [n, h, w, f]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    Conv2dNhwcFhwcHandle: for (n, h, w, f, kh, kw, c) [n, h + kh, w + kw, c], [f, kh, kw, c], [n, h, w, f]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dNhwcFhwcQHandle: for (n, h, w, f, kh, kw, c) [n, h + kh, w + kw, c], [f, kh, kw, c], [], [], [n, h, w, f]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    Conv2dNchwFchwHandle: for (n, f, h, w, c, kh, kw) [n, c, h + kh, w + kw], [f, c, kh, kw], [n, f, h, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dNchwFchwQHandle: for (n, f, h, w, c, kh, kw) [n, c, h + kh, w + kw], [f, c, kh, kw], [], [], [n, f, h, w]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    Conv2dNgchwFgchwHandle: for (n, g, f, h, w, c, kh, kw) [n, g, c, h + kh, w + kw], [f, g, c, kh, kw], [n, g, f, h, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dNgchwGfchwHandle: for (n, g, f, h, w, c, kh, kw) [n, g, c, h + kh, w + kw], [g, f, c, kh, kw], [n, g, f, h, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dNgchwGfchwQHandle: for (n, g, f, h, w, c, kh, kw) [n, g, c, h + kh, w + kw], [g, f, c, kh, kw], [], [], [n, g, f, h, w]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    Conv2dNhwgcGfhwcHandle: for (n, h, w, g, f, kh, kw, c) [n, h + kh, w + kw, g, c], [g, f, kh, kw, c], [n, h, w, g, f]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv2dNhwgcGfhwcQHandle: for (n, h, w, g, f, kh, kw, c) [n, h + kh, w + kw, g, c], [g, f, kh, kw, c], [], [], [n, h, w, g, f]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    Conv3dNdhwcDhwcfHandle: for (n, d, h, w, f, kd, kh, kw, c) [n, d + kd, h + kh, w + kw, c], [kd, kh, kw, c, f], [n, d, h, w, f]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    Conv3dNdhwcDhwcfQHandle: for (n, d, h, w, f, kd, kh, kw, c) [n, d + kd, h + kh, w + kw, c], [kd, kh, kw, c, f], [], [], [n, d, h, w, f]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    Conv3dNcdhwFcdhwHandle: for (n, f, d, h, w, c, kd, kh, kw) [n, c, d + kd, h + kh, w + kw], [f, c, kd, kh, kw], [n, f, d, h, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv1dNwcWcHandle: for (n, w, c, kw) [n, w + kw, c], [kw, c], [n, w, c]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv1dNcwCwHandle: for (n, w, c, kw) [n, c, w + kw], [c, kw], [n, c, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv1dNwcWcmHandle: for (n, w, c, m, kw) [n, w + kw, c], [kw, c, m], [n, w, c, m]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv2dNhwcHwcHandle: for (n, h, w, c, kh, kw) [n, h + kh, w + kw, c], [kh, kw, c], [n, h, w, c]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv2dNhwcHwcQHandle: for (n, h, w, c, kh, kw) [n, h + kh, w + kw, c], [kh, kw, c], [], [], [n, h, w, c]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    DepthwiseConv2dNchwChwHandle: for (n, h, w, c, kh, kw) [n, c, h + kh, w + kw], [c, kh, kw], [n, c, h, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv2dNhwcHwcmHandle: for (n, h, w, c, m, kh, kw) [n, h + kh, w + kw, c], [kh, kw, c, m], [n, h, w, c, m]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv2dNhwcHwcmQHandle: for (n, h, w, c, m, kh, kw) [n, h + kh, w + kw, c], [kh, kw, c, m], [], [], [n, h, w, c, m]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    DepthwiseConv3dNdhwcDhwcHandle: for (n, d, h, w, kd, kh, kw, c) [n, d + kd, h + kh, w + kw, c], [kd, kh, kw, c], [n, d, h, w, c]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv3dNcdhwCdhwHandle: for (n, d, h, w, kd, kh, kw, c) [n, c, d + kd, h + kh, w + kw], [c, kd, kh, kw], [n, c, d, h, w]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    DepthwiseConv3dNdhwcDhwcmHandle: for (n, d, h, w, m, kd, kh, kw, c) [n, d + kd, h + kh, w + kw, c], [kd, kh, kw, c, m], [n, d, h, w, c, m]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
}
