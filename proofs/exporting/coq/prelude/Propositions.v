(* The rule `tautology`: formulas as clauses, and refutations by unit propagation. *)

From Coq Require Import PArith List Bool Classical.
Require Import Basics Trees.
Import ListNotations.

Inductive formula := Is (n : positive) | Isnt (f : formula).
Inductive gate :=
  | Top | Bottom | All (a : formula) (l : list formula) | Any (a : formula) (l : list formula)
  | Implies (a b : formula) | Iff (a b : formula) | Choice (a b c : formula).
Inductive circuit := Wired | Gate (n : positive) (g : gate) (rest : circuit).

(* The literal 2n says that the proposition n is true, and 2n + 1 that it is false. *)
Definition flip l := match l with xO n => xI n | xI n => xO n | xH => xH end.
Fixpoint yes f := match f with Is n => xO n | Isnt f => no f end
with no f := match f with Is n => xI n | Isnt f => yes f end.

Definition gate_clauses n g : list (list positive) :=
  let conjunction t f (holds fails : formula -> positive) parts :=
    (t :: map fails parts) :: map (fun a => [f; holds a]) parts in
  let choice a b c :=
    [[xI n; no a; yes b]; [xI n; yes a; yes c]; [xO n; no a; no b]; [xO n; yes a; no c]] in
  match g with
  | Top => [[xO n]]
  | Bottom => [[xI n]]
  | All a l => conjunction (xO n) (xI n) yes no (a :: l)
  | Any a l => conjunction (xI n) (xO n) no yes (a :: l)
  | Implies a b => [[xI n; no a; yes b]; [xO n; yes a]; [xO n; no b]]
  | Iff a b => choice a b (Isnt b)
  | Choice a b c => choice a b c
  end.

Fixpoint clauses c :=
  match c with Wired => [] | Gate n g rest => gate_clauses n g ++ clauses rest end.

Record store := Store { units : list positive; containing : tree (list (list positive)) }.

Definition single (c : list positive) :=
  match c with l :: rest => if forallb (Pos.eqb l) rest then [l] else [] | [] => [] end.

Definition learn c s :=
  Store (single c ++ units s) (fold_right (fun l t => put [] t l (c :: get [] t l)) (containing s) c).

Inductive state := Stop (conflict : bool) | Go (queue : list positive) (failed : tree bool).

Definition propagate s state :=
  match state with
  | Stop _ => state
  | Go [] _ | Go (xH :: _) _ => Stop false
  | Go (l :: queue) failed =>
    if get false failed l then Stop true else
    if get false failed (flip l) then Go queue failed else
    let failed := put false failed (flip l) true in
    let forced c :=
      match filter (fun k => negb (get false failed k)) c with [] => [flip l] | c => single c end in
    Go (flat_map forced (get [] (containing s) (flip l)) ++ queue) failed
  end.

(* Up to 2 ^ depth steps. *)
Fixpoint run s depth state :=
  match state, depth with
  | Stop _, _ => state
  | _, O => propagate s state
  | _, S d => run s d (run s d state)
  end.

Definition conflicts state := match state with Stop b => b | _ => false end.
Definition follows s c := conflicts (run s 40 (Go (map flip c ++ units s) Leaf)).
Strategy opaque [conflicts run].

Fixpoint refutes s (refutation : list (list positive)) :=
  match refutation with
  | [] => follows s []
  | c :: rest => if follows s c then refutes (learn c s) rest else false
  end.

Definition entails circuit premises goal refutation :=
  refutes (fold_right learn (Store (no goal :: map yes premises) Leaf) (clauses circuit)) refutation.

Section Soundness.
  Variable values : tree Prop.

  Fixpoint holds f := match f with Is n => get True values n | Isnt f => ~ holds f end.
  Fixpoint joined (op : Prop -> Prop -> Prop) a l :=
    match l with [] => holds a | b :: l => op (holds a) (joined op b l) end.
  Definition output g : Prop :=
    match g with
    | Top => True
    | Bottom => False
    | All a l => joined and a l
    | Any a l => joined or a l
    | Implies a b => holds a -> holds b
    | Iff a b => holds a <-> holds b
    | Choice a b c => ite (holds a) (holds b) (holds c)
    end.
  Fixpoint outputs c := match c with Wired => [] | Gate _ g c => output g :: outputs c end.
  Fixpoint wires c := match c with Wired => [] | Gate n _ c => get True values n :: wires c end.
  Fixpoint given l goal : Prop := match l with [] => holds goal | a :: l => holds a -> given l goal end.

  Let true_ l := match l with xO n => get True values n | xI n => ~ get True values n | xH => True end.
  Let valid c := exists l, In l c /\ true_ l.
  Let sound s := Forall true_ (units s) /\ forall l, Forall valid (get [] (containing s) l).
  Let fits state :=
    match state with
    | Stop b => b = false
    | Go queue failed => Forall true_ queue /\ forall l, get false failed l = true -> ~ true_ l
    end.

  Lemma yes_no f : (true_ (yes f) <-> holds f) /\ (true_ (no f) <-> ~ holds f).
  Proof. induction f; simpl; tauto. Qed.

  Lemma joined_and l : forall a, joined and a l <-> forall b, In b (a :: l) -> holds b.
  Proof. induction l; intro; simpl joined; rewrite ?IHl; simpl; intuition (subst; auto). Qed.

  Lemma joined_or l : forall a, ~ joined or a l <-> forall b, In b (a :: l) -> ~ holds b.
  Proof.
    induction l as [| c l IH]; intro; simpl joined; [simpl; intuition (subst; eauto) |].
    specialize (IH c); split; [intros H b [<- | I]; [| apply IH]; tauto |].
    intros H [K | K]; [apply (H a) | apply IH in K; [| intros; apply H]]; simpl; auto.
  Qed.

  Lemma conjunction_valid t f (ok fails : formula -> positive) parts :
    (true_ t <-> forall b, In b parts -> true_ (ok b)) -> true_ t \/ true_ f ->
    (forall b, true_ (ok b) \/ true_ (fails b)) ->
    Forall valid ((t :: map fails parts) :: map (fun a => [f; ok a]) parts).
  Proof.
    intros H N K; constructor.
    - apply NNPP; intro V; apply V; exists t; split; [left; trivial | apply H; intros b I].
      destruct (K b); [trivial | elim V; exists (fails b); split; [right; apply in_map |]; trivial].
    - apply Forall_forall; intros c [b [<- I]]%in_map_iff.
      destruct N as [N | N]; [exists (ok b); split; [| apply H] | exists f]; simpl; auto.
  Qed.

  Lemma valid_or c : fold_right (fun l p => true_ l \/ p) False c -> valid c.
  Proof.
    induction c as [| l c IH]; [intros [] | intros [H | [k [? ?]]%IH]; [exists l | exists k]];
      simpl; auto.
  Qed.

  Lemma gate_valid n g : get True values n = output g -> Forall valid (gate_clauses n g).
  Proof.
    pose proof (fun f => proj1 (yes_no f)) as Y; pose proof (fun f => proj2 (yes_no f)) as N.
    intro E; destruct g; cbv beta iota zeta delta [gate_clauses].
    3, 4: apply conjunction_valid; [| apply classic + (apply or_comm, classic) |];
      [| intro; rewrite Y, N; tauto]; simpl true_ at 1; rewrite E; simpl output;
      rewrite ?joined_and, ?joined_or; split; intros H b I; apply Y + apply N; auto.
    all: repeat (apply Forall_cons || apply Forall_nil); apply valid_or; simpl;
      rewrite ?Y, ?N, E; simpl; cases; tauto.
  Qed.

  Lemma single_true c : valid c -> Forall true_ (single c).
  Proof.
    intros [k [I T]]; destruct c as [| l c]; simpl; [auto |].
    destruct forallb eqn:E; constructor; auto; destruct I as [-> | I]; [trivial |].
    rewrite forallb_forall in E; apply E, Pos.eqb_eq in I; congruence.
  Qed.

  Lemma learn_sound c s : valid c -> sound s -> sound (learn c s).
  Proof.
    intros V [U C]; split; simpl; [apply Forall_app; auto using single_true |].
    generalize c at 2; intro d; induction d; simpl; [exact C |].
    apply (put_keeps (fun _ => Forall valid)); auto.
  Qed.

  Lemma propagate_fits s state : sound s -> fits state -> fits (propagate s state).
  Proof.
    intros [_ C]; destruct state as [| [| l queue] failed]; [auto | reflexivity |].
    intros [[T Q]%Forall_cons_iff F].
    assert (l = xH \/ ~ true_ (flip l)) as [-> | N] by (destruct l; simpl in *; tauto);
      [reflexivity |].
    unfold propagate; set (next := if get false failed l then _ else _).
    enough (fits next) by (destruct l; trivial; reflexivity); subst next.
    destruct (get false failed l) eqn:E; [elim (F l E T) |].
    destruct (get false failed (flip l)); [split; trivial |].
    pose proof (put_keeps (fun l b => b = true -> ~ true_ l) _ _ _ true F (fun _ => N)) as G.
    split; [apply Forall_app; split; trivial | exact G].
    apply Forall_flat_map; eapply Forall_impl; [| apply C]; intros c [k [I K]]; cbv beta.
    set (rest := filter _ c); assert (V : valid rest).
    { exists k; split; [apply filter_In; split |]; trivial.
      specialize (G k); simpl in G; destruct (get _ _ k); [elim G |]; trivial. }
    destruct rest; [destruct V as [? [[] _]] | apply single_true, V].
  Qed.

  Lemma follows_valid s c : sound s -> follows s c = true -> valid c.
  Proof.
    intros S H; apply NNPP; intro V.
    assert (R : forall d state, fits state -> fits (run s d state)).
    { induction d; intros [] F; cbn [run]; auto using propagate_fits. }
    assert (C : forall state, conflicts state = true -> ~ fits state)
      by (intros [[] |]; discriminate).
    apply (C _ H), R; split; [| discriminate].
    apply Forall_app; split; [| apply S]; apply Forall_forall; intros k [l [<- I]]%in_map_iff.
    assert (~ true_ l) by (intro; apply V; exists l; auto); destruct l; simpl in *; tauto.
  Qed.

  Theorem tautology circuit premises goal refutation :
    entails circuit premises goal refutation = true ->
    wires circuit = outputs circuit -> given premises goal.
  Proof.
    unfold entails; intros H W.
    enough (K : Forall true_ (map yes premises) -> holds goal).
    { clear H; induction premises; simpl in *; [auto |].
      intro; apply IHpremises; intro; apply K; constructor; [apply yes_no |]; trivial. }
    intro P; apply NNPP; intro G; set (s := fold_right _ _ _) in H; assert (S : sound s).
    { assert (V : Forall valid (clauses circuit)).
      { clear H s; induction circuit; [constructor |]; injection W; intros.
        apply Forall_app; auto using gate_valid. }
      clear H; subst s; induction V; simpl; [| apply learn_sound; trivial].
      split; constructor; [apply yes_no |]; trivial. }
    clearbody s; revert s H S; induction refutation as [| c rest IH]; simpl; intros s H S.
    - destruct (follows_valid s [] S H) as [? [[] _]].
    - destruct (follows s c) eqn:E; [| discriminate].
      apply (IH _ H), learn_sound; eauto using follows_valid.
  Qed.
End Soundness.
