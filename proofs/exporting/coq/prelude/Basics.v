(* Integers among the reals, finite predicates and classical choice: what Model.v is built from. *)

From Coq Require Export BinNat Factorial.
From Coq Require Import Reals Lra Lia List ClassicalEpsilon.
From Coq Require Import FunctionalExtensionality PropExtensionality.
Import ListNotations.
Local Open Scope R_scope.

Definition ite {T : Type} (c : Prop) (a b : T) : T :=
  if excluded_middle_informative c then a else b.

(* The number with a property, and 0 if there is none. *)
Definition the (P : R -> Prop) : R := ite (exists x, P x) (epsilon (inhabits 0) P) 0.

Definition integral (x : R) : Prop := exists z : Z, x = IZR z.

Definition finite {T : Type} (P : T -> Prop) : Prop := exists l, forall x, P x -> In x l.

(* One fixed value of the type of y. *)
Definition blank {T : Type} (y : T) : T := epsilon (inhabits y) (fun _ => True).

Definition total {T : Type} (l : list T) (f : T -> R) : R := fold_right (fun x s => f x + s) 0 l.

Definition multiplied {T : Type} (l : list T) (f : T -> R) : R :=
  fold_right (fun x s => f x * s) 1 l.

(* 0 ** 0 is 1, and 0 ** -1 is 1 / 0, which is 0. *)
Definition power (x y : R) : R :=
  ite (integral y) (powerRZ x (Int_part y)) (ite (0 < x) (Rpower x y) 0).

Lemma ite_yes T (c : Prop) (a b : T) : c -> ite c a b = a.
Proof. unfold ite; destruct excluded_middle_informative; tauto. Qed.

Lemma ite_no T (c : Prop) (a b : T) : ~ c -> ite c a b = b.
Proof. unfold ite; destruct excluded_middle_informative; tauto. Qed.

(* Splits the goal at each choice in it. *)
Ltac cases :=
  repeat match goal with
  | |- context [@ite ?T ?c ?a ?b] =>
    let H := fresh "C" in
    destruct (classic c) as [H | H];
    [rewrite (ite_yes T c a b H) | rewrite (ite_no T c a b H)]; try contradiction
  end.

Lemma the_spec (P : R -> Prop) : (exists x, P x) -> P (the P).
Proof. intro H; unfold the; rewrite ite_yes by exact H; apply epsilon_spec, H. Qed.

Lemma blank_same T (x y : T) : blank x = blank y.
Proof. unfold blank; f_equal; apply proof_irrelevance. Qed.

Lemma floor_IZR z : Int_part (IZR z) = z.
Proof.
  destruct (base_Int_part (IZR z)) as [A B]; apply le_IZR in A.
  assert (z - 1 < Int_part (IZR z))%Z by (apply lt_IZR; rewrite minus_IZR; lra); lia.
Qed.

Lemma integral_IZR z : integral (IZR z).
Proof. exists z; reflexivity. Qed.

Lemma integral_INR n : integral (INR n).
Proof. rewrite INR_IZR_INZ; apply integral_IZR. Qed.

Lemma power_IZR x z : power x (IZR z) = powerRZ x z.
Proof. unfold power; rewrite ite_yes, floor_IZR by apply integral_IZR; reflexivity. Qed.

Lemma power_N x n : power x (IZR (Z.of_N n)) = x ^ N.to_nat n.
Proof. rewrite power_IZR; destruct n; reflexivity. Qed.

Section Closure.
  Context {x y : R} (X : integral x) (Y : integral y).

  Lemma integral_add : integral (x + y).
  Proof. destruct X as [a ->], Y as [b ->]; rewrite <- plus_IZR; apply integral_IZR. Qed.

  Lemma integral_sub : integral (x - y).
  Proof. destruct X as [a ->], Y as [b ->]; rewrite <- minus_IZR; apply integral_IZR. Qed.

  Lemma integral_mul : integral (x * y).
  Proof. destruct X as [a ->], Y as [b ->]; rewrite <- mult_IZR; apply integral_IZR. Qed.

  Lemma integral_neg : integral (- x).
  Proof. destruct X as [a ->]; rewrite <- opp_IZR; apply integral_IZR. Qed.

  Lemma integral_abs : integral (Rabs x).
  Proof. destruct X as [a ->]; rewrite <- abs_IZR; apply integral_IZR. Qed.

  Lemma integral_max : integral (Rmax x y).
  Proof. apply Rmax_case; assumption. Qed.

  Lemma integral_min : integral (Rmin x y).
  Proof. apply Rmin_case; assumption. Qed.

  Lemma integral_ite c : integral (ite c x y).
  Proof. cases; assumption. Qed.

  Lemma integral_power n : integral (power x (IZR (Z.of_N n))).
  Proof. destruct X as [a ->]; rewrite power_N, pow_IZR; apply integral_IZR. Qed.

  Lemma integral_apart : x < y -> x + 1 <= y.
  Proof.
    destruct X as [a ->], Y as [b ->]; intros H%lt_IZR; rewrite <- plus_IZR; apply IZR_le; lia.
  Qed.
End Closure.

Lemma integral_total {T} l {f : T -> R} : (forall x, integral (f x)) -> integral (total l f).
Proof. intro H; induction l; [apply integral_IZR | apply integral_add; auto]. Qed.

Lemma integral_multiplied {T} l {f : T -> R} :
  (forall x, integral (f x)) -> integral (multiplied l f).
Proof. intro H; induction l; [apply integral_IZR | apply integral_mul; auto]. Qed.

Lemma integral_extremum {T} {D : T -> Prop} {f : T -> R} {P : R -> Prop} :
  (forall x, integral (f x)) -> integral (the (fun m => (exists x, D x /\ f x = m) /\ P m)).
Proof.
  intro H; set (Q := fun m => _); destruct (classic (exists m, Q m)) as [E | E].
  - destruct (the_spec Q E) as [[x [_ <-]] _]; apply H.
  - unfold the; rewrite ite_no by exact E; apply integral_IZR.
Qed.

Lemma finite_within {T} {P Q : T -> Prop} : finite P -> (forall x, Q x -> P x) -> finite Q.
Proof. intros [l H] S; exists l; auto. Qed.

Lemma finite_and {T} {P Q : T -> Prop} : finite P -> finite (fun x => P x /\ Q x).
Proof. intro H; apply (finite_within H); tauto. Qed.

Lemma finite_or {T} {P Q : T -> Prop} : finite P -> finite Q -> finite (fun x => P x \/ Q x).
Proof. intros [l H] [m K]; exists (l ++ m); intro x; rewrite in_app_iff; intuition. Qed.

Lemma finite_none T : finite (fun _ : T => False).
Proof. exists []; tauto. Qed.

Lemma finite_unique {T} (P : T -> Prop) : (forall x y, P x -> P y -> x = y) -> finite P.
Proof.
  intro U; destruct (classic (exists x, P x)) as [[x H] | N].
  - exists [x]; left; auto.
  - exists []; intros x H; apply N; eauto.
Qed.

Lemma finite_image {S T} (g : S -> T) {P : S -> Prop} {Q : T -> Prop} :
  finite P -> (forall y, Q y -> exists x, P x /\ g x = y) -> finite Q.
Proof.
  intros [l H] K; exists (map g l); intros y [x [A <-]]%K; apply in_map; auto.
Qed.

Lemma finite_listed {T} {P : T -> Prop} : finite P -> exists l, NoDup l /\ forall x, In x l <-> P x.
Proof.
  intros [l H].
  exists (nodup (fun x y => excluded_middle_informative (x = y))
            (filter (fun x => ite (P x) true false) l)).
  split; [apply NoDup_nodup | intro x]; rewrite nodup_In, filter_In.
  specialize (H x); cases; intuition discriminate.
Qed.

(* The functions that take values in E on D, and are `rest` elsewhere. *)
Lemma finite_functions {S T} {D : S -> Prop} {E : T -> Prop} (rest : T -> T) :
  (forall x y, rest x = rest y) -> finite D -> finite E ->
  finite (fun f : S -> T => forall x, (D x -> E (f x)) /\ (~ D x -> f x = rest (f x))).
Proof.
  intros same [l H] [m K]; revert D H; induction l as [| a l IH]; intros D H.
  - apply finite_unique; intros f g F G; extensionality x.
    rewrite (proj2 (F x) (H x)), (proj2 (G x) (H x)); apply same.
  - destruct (classic (D a)) as [Da | Da].
    2: { apply IH; intros x Dx; destruct (H x Dx); [congruence | assumption]. }
    destruct (IH (fun x => D x /\ x <> a)) as [fs F].
    { intros x [Dx N]; destruct (H x Dx); [congruence | assumption]. }
    exists (flat_map (fun g => map (fun y x => ite (x = a) y (g x)) m) fs); intros f Hf.
    apply in_flat_map; exists (fun x => ite (x = a) (rest (f x)) (f x)); split.
    + apply F; intro x; specialize (Hf x); cases; split; try tauto; intro; apply same.
    + apply in_map_iff; exists (f a); split; [| apply K, Hf, Da].
      extensionality x; cases; congruence.
Qed.

Lemma finite_parts {T} {D : T -> Prop} :
  finite D -> finite (fun P : T -> Prop => forall x, P x -> D x).
Proof.
  intro H; assert (B : finite (fun _ : Prop => True)).
  { exists [True; False]; intros p _; destruct (classic p); [left | right; left];
      apply propositional_extensionality; tauto. }
  apply (finite_within (finite_functions (fun _ => False) (fun _ _ => eq_refl) H B)).
  intros P S x; split; [trivial | intro]; apply propositional_extensionality; firstorder.
Qed.

Lemma finite_between a b : finite (fun x => integral x /\ a <= x < b).
Proof.
  set (low := Int_part a).
  exists (map (fun n => IZR (low + Z.of_nat n)) (seq 0 (Z.to_nat (up b - low)))).
  intros x [[z ->] [A B]]; destruct (base_Int_part a), (archimed b).
  assert (low <= z)%Z by (apply le_IZR; unfold low; lra).
  assert (z < up b)%Z by (apply lt_IZR; lra).
  apply in_map_iff; exists (Z.to_nat (z - low)); split; [f_equal | apply in_seq]; lia.
Qed.

Lemma finite_preimage {S T} (g : S -> T) {P : T -> Prop} :
  (forall x y, g x = g y -> x = y) -> finite P -> finite (fun x => P (g x)).
Proof.
  intros I [l H]; apply (finite_within (P := fun x => In (g x) l)); [clear H | auto].
  induction l as [| a l IH]; [apply finite_none | apply finite_or; [| exact IH]].
  apply finite_unique; intros x y A B; apply I; congruence.
Qed.
