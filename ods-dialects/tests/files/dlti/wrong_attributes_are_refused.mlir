// RUN: ods-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{'builtin.module' op has the attribute 'dlti.other', which `dlti` does not define}}
module attributes {dlti.other} {}

// -----

// expected-error @+1 {{'builtin.module' op needs a `#dlti.map` as its attribute 'dlti.map'}}
module attributes {dlti.map = #dlti.dl_spec<>} {}

// -----

// expected-error @+1 {{the key of an entry cannot be empty}}
module attributes {test.a = #dlti.map<"" = 1>} {}

// -----

// expected-error @+1 {{the key `i8` is given twice}}
module attributes {test.a = #dlti.map<i8 = 1, i8 = 2>} {}

// -----

// expected-error @+1 {{a device needs one or more entries, whose keys are strings}}
module attributes {test.a = #dlti.target_device_spec<>} {}

// -----

// expected-error @+1 {{a device needs one or more entries, whose keys are strings}}
module attributes {test.a = #dlti.target_device_spec<i8 = 1>} {}

// -----

// expected-error @+1 {{each entry of a system must be a `#dlti.target_device_spec`}}
module attributes {test.a = #dlti.target_system_spec<"CPU" = 1>} {}
