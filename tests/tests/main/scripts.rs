//! Formats whose scripts have numbers of more than one character.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "long", ops(Word, Group))]
struct Long;

define_ops! {
    op Word("long.word") {
        format = "`a_keyword_that_goes_on_and_on_that_goes_on_and_on_that_goes_on_and_on_that_goes_on_and_on_` attr-dict";
    }

    op Group("long.group") {
        attributes(counts: UnitAttr);
        format = "(`counts` $counts^
                   `k0` `k1` `k2` `k3` `k4` `k5` `k6` `k7` `k8` `k9` `k10` `k11` `k12` `k13` `k14` `k15`
                   `k16` `k17` `k18` `k19` `k20` `k21` `k22` `k23` `k24` `k25` `k26` `k27` `k28` `k29` `k30` `k31`
                   `k32` `k33` `k34` `k35` `k36` `k37` `k38` `k39` `k40` `k41` `k42` `k43` `k44` `k45` `k46` `k47`
                   `k48` `k49` `k50` `k51` `k52` `k53` `k54` `k55` `k56` `k57` `k58` `k59` `k60` `k61` `k62` `k63`
                   `k64` `k65` `k66` `k67` `k68` `k69` `k70` `k71` `k72` `k73` `k74` `k75` `k76` `k77` `k78` `k79`
                  ):(`rests`)? `now` attr-dict";
    }
}

#[test]
fn a_long_keyword_is_read_and_a_long_group_is_skipped() -> Result {
    let mut ctx = Context::new();
    ctx.register::<Long>();
    let counted = Vec::from_iter((0..80).map(|number| format!("k{number}"))).join(" ");
    for line in [
        format!("long.word a_keyword_{}", "that_goes_on_and_on_".repeat(4)),
        format!("long.group counts {counted} now"),
        "long.group rests now".to_owned(),
    ] {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(line.as_str())?;
        assert_eq!(module.print(&ir).lines().nth(1).map(str::trim), Some(&*line));
    }
    Ok(())
}
