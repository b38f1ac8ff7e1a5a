terraform {
  required_providers {
    azurerm = { source = "registry.terraform.io/hashicorp/azurerm" }
  }
}

# The sandbox's variables say where Azure is, and who signs in.
provider "azurerm" {
  features {
    storage {
      data_plane_available = false
    }
  }
}

data "azurerm_client_config" "current" {}

locals {
  group    = azurerm_resource_group.shop.name
  location = azurerm_resource_group.shop.location
  tags     = { team = "shop" }
}

resource "azurerm_resource_group" "shop" {
  name     = "shop"
  location = "West Europe"
  tags     = local.tags
}

resource "azurerm_storage_account" "assets" {
  name                     = "shopassets"
  resource_group_name      = local.group
  location                 = local.location
  tags                     = local.tags
  account_tier             = "Standard"
  account_replication_type = "LRS"
  access_tier              = "Cool"

  network_rules {
    default_action             = "Deny"
    ip_rules                   = ["203.0.113.0/24"]
    virtual_network_subnet_ids = [azurerm_subnet.apps.id]
  }
}

resource "azurerm_virtual_network" "shop" {
  name                = "shop"
  resource_group_name = local.group
  location            = local.location
  tags                = local.tags
  address_space       = ["10.0.0.0/16"]
  dns_servers         = ["10.0.0.4"]
}

resource "azurerm_subnet" "apps" {
  name                 = "apps"
  resource_group_name  = local.group
  virtual_network_name = azurerm_virtual_network.shop.name
  address_prefixes     = ["10.0.1.0/24"]
  service_endpoints    = ["Microsoft.Storage"]
}

resource "azurerm_key_vault" "shop" {
  name                       = "shop-vault"
  resource_group_name        = local.group
  location                   = local.location
  tags                       = local.tags
  tenant_id                  = data.azurerm_client_config.current.tenant_id
  sku_name                   = "standard"
  soft_delete_retention_days = 7

  # azurerm watches a public vault's host name for two and a half minutes.
  public_network_access_enabled = false

  access_policy {
    tenant_id          = data.azurerm_client_config.current.tenant_id
    object_id          = data.azurerm_client_config.current.object_id
    secret_permissions = ["Get", "List"]
  }
}

resource "azurerm_user_assigned_identity" "web" {
  name                = "web"
  resource_group_name = local.group
  location            = local.location
  tags                = local.tags
}

resource "azurerm_role_assignment" "web" {
  scope                = azurerm_storage_account.assets.id
  role_definition_name = "Storage Blob Data Reader"
  principal_id         = azurerm_user_assigned_identity.web.principal_id
}

resource "azurerm_postgresql_flexible_server" "orders" {
  name                   = "shop-orders"
  resource_group_name    = local.group
  location               = local.location
  tags                   = local.tags
  version                = "17"
  sku_name               = "B_Standard_B1ms"
  zone                   = "2"
  backup_retention_days  = 14
  administrator_login    = "shop"
  administrator_password = "Not-a-real-1"
}

resource "azurerm_servicebus_namespace" "shop" {
  name                = "shop-bus"
  resource_group_name = local.group
  location            = local.location
  tags                = local.tags
  sku                 = "Standard"
}

resource "azurerm_servicebus_queue" "orders" {
  name               = "orders"
  namespace_id       = azurerm_servicebus_namespace.shop.id
  max_delivery_count = 3
}

resource "azurerm_container_app_environment" "shop" {
  name                = "shop"
  resource_group_name = local.group
  location            = local.location
  tags                = local.tags
}

resource "azurerm_container_app" "web" {
  name                         = "web"
  resource_group_name          = local.group
  tags                         = local.tags
  container_app_environment_id = azurerm_container_app_environment.shop.id
  revision_mode                = "Single"

  identity {
    type         = "UserAssigned"
    identity_ids = [azurerm_user_assigned_identity.web.id]
  }

  secret {
    name  = "key"
    value = "not-a-real-key"
  }

  ingress {
    external_enabled = true
    target_port      = 80

    traffic_weight {
      latest_revision = true
      percentage      = 100
    }
  }

  template {
    container {
      name   = "web"
      image  = "registry.invalid/web:1"
      cpu    = 0.25
      memory = "0.5Gi"

      env {
        name  = "MODE"
        value = "live"
      }

      env {
        name        = "KEY"
        secret_name = "key"
      }
    }
  }
}
