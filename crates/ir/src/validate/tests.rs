use crate::*;

/// Validates a `main` whose body `build` makes, given a module and a local `float`.
fn fault(build: impl FnOnce(&mut Module, VarId) -> Vec<StmtKind>) -> String {
    let mut module = Module::default();
    let local = module.variables.push(Variable::temporary(Type::FLOAT, Precision::NONE));
    let body = build(&mut module, local).into_iter().map(Stmt::from).collect();
    let main = module.functions.push(Function {
        name: module.names.intern("main"),
        parameters: Vec::new(),
        result: Type::Void,
        result_precision: Precision::NONE,
        qualifiers: Qualifiers::default(),
        body,
        flags: FuncFlags::DEFINED,
        defaults: Defaults::default(),
        span: Span::NONE,
    });
    module.items.push(Item::Function(main));
    validate(&module).err().unwrap_or_default()
}

#[test]
fn accepts_a_sound_body() {
    let found = fault(|module, local| {
        let (target, one) = (module.add_use(local), module.add_constant(Value::float(1.0)));
        vec![StmtKind::Declare(local, None), StmtKind::Expr(module.add_assign(target, one))]
    });
    assert_eq!(found, "");
}

#[test]
fn finds_a_use_after_the_scope() {
    let found = fault(|module, local| {
        vec![StmtKind::Block(vec![StmtKind::Declare(local, None).into()]), StmtKind::Expr(module.add_use(local))]
    });
    assert_eq!(found, "in `main`: `#0` is used out of scope");
}

#[test]
fn finds_a_shared_node() {
    let found = fault(|module, _| {
        let one = module.add_constant(Value::int(1));
        vec![StmtKind::Expr(module.add_binary(BinaryOp::Add, one, one))]
    });
    assert!(found.ends_with("has two parents"), "{found}");
}

#[test]
fn finds_a_missing_conversion() {
    let found = fault(|module, _| {
        let (a, b) = (module.add_constant(Value::int(1)), module.add_constant(Value::float(1.0)));
        vec![StmtKind::Expr(module.add_binary(BinaryOp::Add, a, b))]
    });
    assert_eq!(found, "in `main`: Binary(Add)(int, float) -> float is ill-typed");
}

#[test]
fn finds_a_write_to_a_value() {
    let found = fault(|module, _| {
        let (a, b) = (module.add_constant(Value::int(1)), module.add_constant(Value::int(2)));
        vec![StmtKind::Expr(module.add_assign(a, b))]
    });
    assert!(found.ends_with("writes to what cannot be written"), "{found}");
}

#[test]
fn finds_stray_jumps() {
    assert_eq!(fault(|_, _| vec![StmtKind::Continue]), "in `main`: `continue` stands outside loops");
    let found = fault(|module, _| vec![StmtKind::Return(Some(module.add_constant(Value::int(1))))]);
    assert_eq!(found, "in `main`: a `void` function returns a value");
}
