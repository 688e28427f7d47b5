"""A small solicitation, and a proposal that answers it."""

RFP = """\
# Request for Proposal

## 1 Background

The depot runs two pump stations. A telemetry network joins the pump stations.

## 2 Statement of Work

### 2.1 Control

The Contractor shall install a relief valve at each pump station. The old valves may be kept.
The Contractor must keep a maintenance log for the U.S. Army inspector. The Contractor is required
to supply a Remote Terminal Unit (RTU) for each site. The Contractor is not required to paint it.

### 2.2 Handover

The Contractor shall:

- Deliver a disaster recovery plan before the first test.
- Calibrate each flow meter, and report:
    - The date of the work.

These are only examples:

- A spare gasket.

### 2.3 Deliverables

The Contractor shall deliver the following:

| Deliverable | Due |
|---|---|
| Wiring diagram | =30 days after award |

## 3 Invoicing

The offeror shall send each invoice to the Contracting Officer with a remittance address.

## 4 Evaluation Factors

The Government will evaluate the offeror's corrosion protection.

## 5 Contract Clauses

FAR 52.222-41 Service Contract Labor Standards

The Contractor shall pay the wage determination to each service employee.
"""
PROPOSAL = """\
# Technical Volume

We will fit a relief valve at both pump-stations. Our crew must sign the maintenance logbook after
each visit, and the inspector may read the maintenance logbook at any time.

Each site gets a Remote Telemetry Unit (RTU), and each RTU reports hourly.

We shall deliver a disaster restoration plan a week before the first test.
"""
