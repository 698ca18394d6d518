(* Tables, for the checkers that run inside Coq. *)

From Coq Require Import PArith.

Inductive tree (A : Type) := Leaf | Fork (value : A) (even odd : tree A).
Arguments Leaf {A}.
Arguments Fork {A}.

Fixpoint get {A} (default : A) (t : tree A) (i : positive) : A :=
  match t with
  | Leaf => default
  | Fork v l r => match i with xH => v | xO j => get default l j | xI j => get default r j end
  end.

Fixpoint put {A} (default : A) (t : tree A) (i : positive) (x : A) : tree A :=
  let '(v, l, r) := match t with Leaf => (default, Leaf, Leaf) | Fork v l r => (v, l, r) end in
  match i with
  | xH => Fork x l r
  | xO j => Fork v (put default l j x) r
  | xI j => Fork v l (put default r j x)
  end.

Lemma get_put A (d x : A) i : forall t j, get d (put d t i x) j = if Pos.eqb i j then x else get d t j.
Proof. induction i; intros [| v l r] [j | j |]; simpl; rewrite ?IHi; reflexivity. Qed.

Lemma put_keeps {A} (P : positive -> A -> Prop) d t i x :
  (forall j, P j (get d t j)) -> P i x -> forall j, P j (get d (put d t i x) j).
Proof. intros H K j; rewrite get_put; destruct (Pos.eqb_spec i j) as [<- |]; auto. Qed.
