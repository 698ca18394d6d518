(* Identities of polynomials and of rational functions, decided by multiplying out. *)

From Coq Require Import Reals QArith Qreals Lra Classical.
Require Import Basics Trees.
Local Open Scope R_scope.

Inductive test := Test (i : positive) | Unless (c : test) | Both (c d : test).
Inductive expression :=
  | Atom (i : positive) | Const (q : Q) | Neg (a : expression)
  | Add (a b : expression) | Sub (a b : expression) | Mul (a b : expression)
  | Over (a : expression) (q : Q) | Pow (a : expression) (n : N)
  | Ite (c : test) (a b : expression).

(* Equations `Atom i = e`, each of which may use those before it. *)
Inductive equations := Solved | Known (i : positive) (e : expression) (rest : equations).

Inductive fraction :=
  | Whole (e : expression) | Opposite (a : fraction)
  | Plus (a b : fraction) | Minus (a b : fraction)
  | Times (a b : fraction) | Quotient (a b : fraction)
  | Power (a : fraction) (n : N) | Inverse (a : fraction) (n : positive).

(* `Horner v a b` is v * a + b. The variable 2i is an atom, and 2i + 1 the indicator of a test. *)
Inductive polynomial := Scalar (q : Q) | Horner (v : positive) (a b : polynomial).

Definition is_zero p := match p with Scalar (Qmake Z0 _) => true | _ => false end.
Definition horner v a b := if is_zero a then b else Horner v a b.

Fixpoint add p : polynomial -> polynomial :=
  fix add_p q :=
    match p, q with
    | Scalar x, Scalar y => Scalar (Qred (x + y))
    | Scalar _, Horner w c d => Horner w c (add_p d)
    | Horner v a b, Scalar _ => Horner v a (add b q)
    | Horner v a b, Horner w c d =>
      match (v ?= w)%positive with
      | Eq => horner v (add a c) (add b d)
      | Lt => Horner v a (add b q)
      | Gt => Horner w c (add_p d)
      end
    end.

Fixpoint scale x p :=
  match p with
  | Scalar y => Scalar (Qred (x * y))
  | Horner v a b => horner v (scale x a) (scale x b)
  end.

Fixpoint raise v p :=
  match p with
  | Scalar _ => horner v p (Scalar 0)
  | Horner w a b =>
    match (v ?= w)%positive, v with
    | Gt, _ => horner w (raise v a) (raise v b)
    | Eq, xI _ => horner v (add a b) (Scalar 0)
    | _, _ => Horner v p (Scalar 0)
    end
  end.

Fixpoint mul p q :=
  if is_zero p then p else
  match p with Scalar x => scale x q | Horner v a b => add (raise v (mul a q)) (mul b q) end.

Definition sub p q := add p (scale (-1) q).
Fixpoint repeated p n := match n with O => Scalar 1 | S n => mul p (repeated p n) end.

Fixpoint indicator c :=
  match c with
  | Test i => Horner (xI i) (Scalar 1) (Scalar 0)
  | Unless c => sub (Scalar 1) (indicator c)
  | Both c d => mul (indicator c) (indicator d)
  end.

Fixpoint expand (known : tree (option polynomial)) e :=
  match e with
  | Atom i => match get None known i with Some p => p | _ => Horner (xO i) (Scalar 1) (Scalar 0) end
  | Const q => Scalar q
  | Neg a => scale (-1) (expand known a)
  | Add a b => add (expand known a) (expand known b)
  | Sub a b => sub (expand known a) (expand known b)
  | Mul a b => mul (expand known a) (expand known b)
  | Over a q => scale (/ q) (expand known a)
  | Pow a n => repeated (expand known a) (N.to_nat n)
  | Ite c a b => let q := expand known b in add q (mul (indicator c) (sub (expand known a) q))
  end.

Fixpoint same known l a b :=
  match l with
  | Solved => is_zero (expand known (Sub a b))
  | Known i e l => same (put None known i (Some (expand known e))) l a b
  end.

Definition identical := same Leaf.

(* A numerator and a denominator. *)
Fixpoint cleared f : polynomial * polynomial :=
  match f with
  | Whole e => (expand Leaf e, Scalar 1)
  | Opposite f => let (a, b) := cleared f in (scale (-1) a, b)
  | Plus f g => let (a, b) := cleared f in let (c, d) := cleared g in (add (mul a d) (mul c b), mul b d)
  | Minus f g => let (a, b) := cleared f in let (c, d) := cleared g in (sub (mul a d) (mul c b), mul b d)
  | Times f g => let (a, b) := cleared f in let (c, d) := cleared g in (mul a c, mul b d)
  | Quotient f g => let (a, b) := cleared f in let (c, d) := cleared g in (mul a d, mul b c)
  | Power f n => let (a, b) := cleared f in (repeated a (N.to_nat n), repeated b (N.to_nat n))
  | Inverse f n => let (a, b) := cleared f in (repeated b (Pos.to_nat n), repeated a (Pos.to_nat n))
  end.

Definition proportional f g := is_zero (fst (cleared (Minus f g))).

Definition rational q := match Qden q with xH => IZR (Qnum q) | d => IZR (Qnum q) / IZR (Zpos d) end.

Lemma rational_Q2R q : rational q = Q2R q.
Proof. unfold rational, Q2R; destruct (Qden q); try reflexivity; field. Qed.

Lemma Q2R_reduced q : Q2R (Qred q) = Q2R q.
Proof. apply Qeq_eqR, Qred_correct. Qed.

Lemma Q2R_whole z : Q2R (z # 1) = IZR z.
Proof. symmetry; apply (rational_Q2R (z # 1)). Qed.

Lemma Q2R_inverse q : Q2R (/ q) = / Q2R q.
Proof.
  destruct (Qeq_dec q 0) as [E | E]; [| apply Q2R_inv, E].
  rewrite (Qeq_eqR _ _ E), (Qeq_eqR (/ q) 0), Q2R_whole, Rinv_0 by (rewrite E; reflexivity); trivial.
Qed.

Section Soundness.
  Variables (numbers : tree R) (tests : tree Prop).

  Fixpoint passes c :=
    match c with
    | Test i => get True tests i
    | Unless c => ~ passes c
    | Both c d => passes c /\ passes d
    end.

  Fixpoint value e :=
    match e with
    | Atom i => get 0 numbers i
    | Const q => rational q
    | Neg a => - value a
    | Add a b => value a + value b
    | Sub a b => value a - value b
    | Mul a b => value a * value b
    | Over a q => value a / rational q
    | Pow a n => power (value a) (IZR (Z.of_N n))
    | Ite c a b => ite (passes c) (value a) (value b)
    end.

  Fixpoint assuming l (goal : Prop) : Prop :=
    match l with Solved => goal | Known i e l => get 0 numbers i = value e -> assuming l goal end.

  Definition unknown v :=
    match v with xO i => get 0 numbers i | xI i => ite (get True tests i) 1 0 | xH => 0 end.

  Fixpoint at_ p := match p with Scalar q => Q2R q | Horner v a b => unknown v * at_ a + at_ b end.

  Lemma at_zero p : is_zero p = true -> at_ p = 0.
  Proof. destruct p as [[[] d] |]; try discriminate; intros _; apply Rmult_0_l. Qed.

  Lemma at_horner v a b : at_ (horner v a b) = unknown v * at_ a + at_ b.
  Proof. unfold horner; destruct is_zero eqn:E; [rewrite (at_zero a E); ring | trivial]. Qed.

  Lemma at_add p : forall q, at_ (add p q) = at_ p + at_ q.
  Proof.
    induction p as [x | v a A b B]; induction q as [y | w c _ d D]; cbn [add at_] in *.
    - rewrite Q2R_reduced; apply Q2R_plus.
    - rewrite D; ring.
    - rewrite B; simpl; ring.
    - destruct (Pos.compare_spec v w) as [-> | |]; cbn [at_];
        rewrite ?at_horner, ?D, ?A, ?B; simpl; ring.
  Qed.

  Lemma at_scale x p : at_ (scale x p) = Q2R x * at_ p.
  Proof.
    induction p; cbn [scale at_]; [rewrite Q2R_reduced; apply Q2R_mult |].
    rewrite at_horner, IHp1, IHp2; ring.
  Qed.

  Lemma at_raise v p : at_ (raise v p) = unknown v * at_ p.
  Proof.
    induction p as [| w a A b B]; cbn [raise]; [rewrite at_horner; simpl; rewrite Q2R_whole; ring |].
    destruct (Pos.compare_spec v w) as [<- | |]; [destruct v | |];
      rewrite ?at_horner, ?at_add, ?A, ?B; cbn [at_]; rewrite ?Q2R_whole; try ring.
    simpl; cases; ring.
  Qed.

  Lemma at_mul p q : at_ (mul p q) = at_ p * at_ q.
  Proof.
    induction p; cbn [mul]; destruct is_zero eqn:E; try (rewrite (at_zero _ E); ring).
    - apply at_scale.
    - rewrite at_add, at_raise, IHp1, IHp2; simpl; ring.
  Qed.

  Lemma at_sub p q : at_ (sub p q) = at_ p - at_ q.
  Proof. unfold sub; rewrite at_add, at_scale, Q2R_whole; ring. Qed.

  Lemma at_repeated p n : at_ (repeated p n) = at_ p ^ n.
  Proof. induction n; simpl; [apply Q2R_whole | rewrite at_mul, IHn; trivial]. Qed.

  Ltac push :=
    repeat (rewrite at_sub || rewrite at_add || rewrite at_mul || rewrite at_scale
            || rewrite at_repeated); cbn [at_]; rewrite ?Q2R_whole.

  Lemma at_indicator c : at_ (indicator c) = ite (passes c) 1 0.
  Proof.
    induction c; cbn [indicator passes]; push; rewrite ?IHc, ?IHc1, ?IHc2; simpl;
      cases; try ring; tauto.
  Qed.

  Let right i (o : option polynomial) := forall p, o = Some p -> at_ p = get 0 numbers i.

  Lemma at_expand known e : (forall i, right i (get None known i)) -> at_ (expand known e) = value e.
  Proof.
    intro K; induction e; cbn [expand value]; push;
      rewrite ?IHe, ?IHe1, ?IHe2, ?rational_Q2R, ?power_N, ?Q2R_inverse, ?at_indicator;
      unfold Rdiv; try (cases; ring).
    specialize (K i); destruct (get None known i); [auto | push; simpl; ring].
  Qed.

  Lemma at_plain e : at_ (expand Leaf e) = value e.
  Proof. apply at_expand; discriminate. Qed.

  Theorem identity l a b : identical l a b = true -> assuming l (value a = value b).
  Proof.
    unfold identical; assert (K : forall i, right i (get None Leaf i)) by discriminate.
    revert K; generalize (@Leaf (option polynomial)); induction l; intros known K H.
    - apply at_zero in H; rewrite at_expand in H by exact K; simpl in *; lra.
    - intro E; refine (IHl _ _ H); apply put_keeps; [exact K |].
      intros p [= <-]; rewrite at_expand; auto.
  Qed.

  Fixpoint ratio f :=
    match f with
    | Whole e => value e
    | Opposite f => - ratio f
    | Plus f g => ratio f + ratio g
    | Minus f g => ratio f - ratio g
    | Times f g => ratio f * ratio g
    | Quotient f g => ratio f / ratio g
    | Power f n => power (ratio f) (IZR (Z.of_N n))
    | Inverse f n => power (ratio f) (IZR (Zneg n))
    end.

  Fixpoint dividing f (goal : Prop) : Prop :=
    match f with
    | Whole _ => goal
    | Opposite f | Power f _ => dividing f goal
    | Plus f g | Minus f g | Times f g => dividing f (dividing g goal)
    | Quotient f g => dividing f (dividing g (ratio g <> 0 -> goal))
    | Inverse f _ => dividing f (ratio f <> 0 -> goal)
    end.

  Lemma at_cleared f : forall goal : Prop,
    (at_ (snd (cleared f)) <> 0 -> at_ (fst (cleared f)) = ratio f * at_ (snd (cleared f)) -> goal)
    -> dividing f goal.
  Proof.
    induction f; cbn [dividing cleared ratio]; intros goal H;
      try (apply IHf1; intros B A; apply IHf2; intros D C; destruct (cleared f1), (cleared f2));
      try (apply IHf; intros B A; destruct (cleared f));
      try match goal with |- _ -> _ => intro end;
      cbn [fst snd] in *; apply H; push;
      rewrite ?A, ?C, ?at_plain, ?power_N, ?power_IZR; cbn [powerRZ];
      rewrite ?Rpow_mult_distr; try (field; auto using pow_nonzero);
      auto using Rmult_integral_contrapositive_currified, pow_nonzero, R1_neq_R0.
  Qed.

  Theorem field_identity f g : proportional f g = true -> dividing (Minus f g) (ratio f = ratio g).
  Proof.
    intros H%at_zero; apply at_cleared; rewrite H; intros N E.
    symmetry in E; apply Rmult_integral in E; simpl ratio in E; destruct E; [lra | tauto].
  Qed.
End Soundness.
