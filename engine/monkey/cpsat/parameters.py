"""CP-SAT solvers with the parameters that suit these models."""

from ortools.sat.python import cp_model


def optimising_solver() -> cp_model.CpSolver:
    """A solver on one thread, without the preprocessing that only costs time on these models."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1  # With more, CP-SAT repeats some solutions and drops others.
    parameters.cp_model_presolve = False
    parameters.use_sat_inprocessing = False
    parameters.linearization_level = 0
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    return solver


def enumerating_solver() -> cp_model.CpSolver:
    """A solver that lists all solutions, and branches in the order that the model gives."""
    solver = optimising_solver()
    parameters = solver.parameters
    parameters.enumerate_all_solutions = True
    parameters.search_branching = cp_model.FIXED_SEARCH
    # A fixed search rarely needs an old learned clause again, and each one slows propagation.
    parameters.clause_cleanup_period = 1000
    parameters.clause_cleanup_period_increment = 0
    parameters.clause_cleanup_ratio = 0.1
    parameters.clause_cleanup_lbd_bound = 2
    return solver
